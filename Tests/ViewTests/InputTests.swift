import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor struct InputTests {
  private let a = Text("A")
  private let field = TextField("A", text: .constant(""))
  private let log = Log()

  @Test func tapsCarryTheirCountAndAction() {
    let view = a.onTapGesture(count: 2) { log.entries.append("modifier") }
      .gesture(TapGesture(count: 3).onEnded { log.entries.append("gesture") })
    for case .tap(let count, let action) in element(of: view).wrappings {
      log.entries.append("\(count)")
      action(.zero)
    }
    #expect(log.entries == ["2", "modifier", "3", "gesture"])
  }

  @Test func longPressesCarryTheirDurationAndAction() {
    let gesture: any Gesture = LongPressGesture(minimumDuration: 2).onEnded {
      log.entries.append("\($0)")
    }
    let view = a.onLongPressGesture { log.entries.append("modifier") }.simultaneousGesture(gesture)
    for case .longPress(let press) in element(of: view).wrappings {
      log.entries.append("\(press.duration)")
      press.action()
    }
    #expect(log.entries == ["0.5", "modifier", "2.0", "true"])
  }

  @Test func dragReportsWhereItHasComeTo() {
    let gesture = DragGesture(minimumDistance: 3)
      .onChanged { log.entries.append("at \($0.location.x) \($0.location.y)") }
      .onEnded { log.entries.append("by \($0.predictedEndTranslation.width)") }
    let value = DragGesture.Value(
      startLocation: CGPoint(x: 1, y: 2), translation: CGSize(width: 10, height: 20))
    for case .drag(let drag) in element(of: a.gesture(gesture)).wrappings {
      #expect(drag.minimumDistance == 3)
      drag.changed(value)
      drag.ended(value)
    }
    #expect(log.entries == ["at 11.0 22.0", "by 10.0"])
  }

  @Test func hoverAndArrowKeysReachTheirActions() {
    let view = a.onHover { log.entries.append("\($0)") }
      .accessibilityAdjustableAction { log.entries.append("\($0)") }
    for wrapping in element(of: view).wrappings {
      if case .hover(let action) = wrapping { action(true) }
      if case .adjustable(let action) = wrapping {
        action(AccessibilityAdjustmentDirection.decrement)
      }
    }
    #expect(log.entries == ["true", "decrement"])
  }

  @Test func pointerFindsTooltipsAndPassesThroughIfAsked() {
    check(a.help("B"), \.effects, [.help("B")])
    check(a.help("B" as String), \.effects, [.help("B")])
    check(a.allowsHitTesting(false), \.effects, [.hitTesting(false)])
  }

  @Test func contextMenuIsClosedButItsItemsAct() throws {
    let view = a.contextMenu {
      Button("Copy") { log.entries.append("copy") }
    } preview: {
      Text("Preview")
    }
    let screen = TestScreen(view)
    try screen.tap("Copy")
    #expect(screen.texts == ["A"])
    #expect(log.entries == ["copy"])
  }

  @Test func namedKeysPressTheirOwnButtons() throws {
    let keys: [KeyEquivalent] = [
      .delete, .space, .tab, .upArrow, .downArrow, .leftArrow, .rightArrow,
    ]
    let modifiers: EventModifiers = [.option, .command]
    let view = ForEach(keys.indices, id: \.self) { index in
      Button("A") { log.entries.append("\(index)") }.keyboardShortcut(
        keys[index], modifiers: modifiers)
    }
    let screen = TestScreen(view)
    for key in keys { try screen.press(key, modifiers: modifiers) }
    #expect(log.entries.joined() == "0123456")
  }

  @Test func defaultAndCancelActionsAndDeleteHaveKeys() throws {
    let view = VStack {
      Button("A") { log.entries.append("default") }.keyboardShortcut(KeyboardShortcut.defaultAction)
      Button("B") { log.entries.append("cancel") }.keyboardShortcut(.cancelAction)
    }
    let screen = TestScreen(view.onDeleteCommand { log.entries.append("delete") })
    for key in [.return, .escape, .deleteForward] as [KeyEquivalent] { try screen.press(key) }
    #expect(log.entries == ["default", "cancel", "delete"])
    #expect(throws: TestScreenError.self) {
      try TestScreen(a.onDeleteCommand(perform: nil)).press(.deleteForward)
    }
  }

  @Test func undoKeysReachTheEnvironmentsManager() throws {
    let manager = UndoManager()
    func change() {
      log.entries.append(manager.isUndoing ? "undo" : "do")
      manager.registerUndo(withTarget: log) { _ in MainActor.assumeIsolated { change() } }
    }
    let screen = TestScreen(Button("A") { change() }.environment(\.undoManager, manager))
    try screen.tap("A")
    try screen.press("z", modifiers: .command)
    try screen.press("z", modifiers: [.command, .shift])
    #expect(log.entries == ["do", "undo", "do"])
  }

  @Test func enterRunsEveryActionForItsKindOfField() throws {
    let view = field.onSubmit { log.entries.append("inner") }
      .onSubmit(of: SubmitTriggers.search) { log.entries.append("search") }
      .onSubmit(of: [.text, .search]) { log.entries.append("outer") }
    try TestScreen(view).submit("A")
    #expect(log.take().sorted() == ["inner", "outer"])
    let older = TextField("A", text: .constant(""), onCommit: { log.entries.append("commit") })
    try TestScreen(older).submit("A")
    #expect(log.entries == ["commit"])
  }

  @Test func inputMethodIsToldWhatAFieldIsFor() {
    check(field.keyboardType(UIKeyboardType.emailAddress), \.styling.keyboard, .emailAddress)
    check(field.autocorrectionDisabled(), \.environment.autocorrectionDisabled, true)
    check(field.disableAutocorrection(true), \.environment.autocorrectionDisabled, true)
    check(field.disableAutocorrection(nil), \.environment.autocorrectionDisabled, false)
  }

  @Test func focusStartsAtItsDefaultAndMovesThroughABinding() throws {
    struct Mover: View {
      @FocusState.Binding var focus: Int?

      var body: some View {
        Button("Next") { focus = 2 }
        TextField("B", text: .constant("")).focused($focus, equals: 2)
      }
    }
    struct Fields: View {
      @FocusState private var focus: Int?

      var body: some View {
        VStack {
          TextField("A", text: .constant("")).focused($focus, equals: 1)
          Mover(focus: $focus)
        }
        .defaultFocus($focus, 1)
      }
    }
    let rendering = Rendering(Fields())
    func inputs() -> [Input<Bool>] {
      rendering.content.children.flatMap(\.wrappings).compactMap {
        if case .focus(let input) = $0 { input } else { nil }
      }
    }
    try #require(inputs().map(\.value) == [true, false])
    rendering.content.children[1].action?.perform()
    inputs()[0].set(false)
    #expect(inputs().map(\.value) == [false, true])
    inputs()[1].set(false)
    #expect(inputs().map(\.value) == [false, false])
  }

  @Test func screenReadersAreToldWhatTheModifiersSay() {
    let string = "B"
    check(a.accessibilityLabel("B"), \.name, "B")
    check(a.accessibilityLabel(string), \.name, "B")
    check(a.accessibilityHint("B"), \.accessibility.hint, "B")
    check(a.accessibilityHint(string), \.accessibility.hint, "B")
    check(a.accessibilityValue("B"), \.accessibility.value, "B")
    check(a.accessibilityValue(string), \.accessibility.value, "B")
    check(a.accessibilityHidden(true), \.accessibility.isHidden, true)
    check(
      a.accessibilityElement(children: AccessibilityChildBehavior.combine),
      \.accessibility.isCombined, true)
    check(a.accessibilityElement(children: .contain), \.accessibility.isCombined, false)
    let added = a.accessibilityAddTraits([.isButton, .isHeader]).accessibilityAddTraits(.isSelected)
    let kept: AccessibilityTraits = [.isHeader, .isSelected]
    check(
      added.accessibilityRemoveTraits([.isButton, .isImage, .isLink, .isStaticText]),
      \.accessibility.traits, kept)
  }

  @Test func identifierNamesAButton() throws {
    let screen = TestScreen(Counter(name: "A").accessibilityIdentifier("counter"))
    try screen.tap("counter")
    #expect(screen.texts == ["A 1"])
  }
}
