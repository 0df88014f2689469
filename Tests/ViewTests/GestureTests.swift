import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor @Suite struct GestureTests {
  let log = Log()

  private func drag(in rendering: Rendering) throws -> DragGesture {
    try #require(
      rendering.content.wrappings.lazy.compactMap {
        if case .drag(let drag) = $0 { drag } else { nil }
      }.first)
  }

  private let moved = DragGesture.Value(
    startLocation: .zero, translation: CGSize(width: 30, height: 0))

  @Test func aGestureStateLastsAsLongAsItsGesture() throws {
    struct Card: View {
      @GestureState private var shift: CGFloat = 1

      var body: some View {
        Text("\(shift)").highPriorityGesture(
          DragGesture().updating($shift) { value, state, _ in state = value.translation.width })
      }
    }
    let rendering = Rendering(Card())
    try drag(in: rendering).changed(moved)
    #expect(rendering.content.string == "30.0")
    try drag(in: rendering).ended(moved)
    #expect(rendering.content.string == "1.0")
  }

  @Test func twoGesturesKeepTheirOwnActions() throws {
    let pinch = MagnificationGesture().onChanged { log.entries.append("\($0)") }.onEnded { _ in
      log.entries.append("end")
    }
    let view = Text("A").gesture(
      TapGesture().onEnded { log.entries.append("tap") }.simultaneously(with: pinch))
    try TestScreen(view).tap("A")
    for case .magnify(let gesture) in element(of: view).wrappings {
      gesture.changed(MagnifyGesture.Value(magnification: 2))
      gesture.ended(MagnifyGesture.Value(magnification: 2))
    }
    #expect(log.take() == ["tap", "2.0", "end"])
  }

  @Test func aTapTellsWhereItWas() {
    let view = Text("A").onTapGesture { place in log.entries.append("\(place.x)") }
    for case .tap(_, let action) in element(of: view).wrappings { action(CGPoint(x: 4, y: 0)) }
    #expect(log.take() == ["4.0"])
  }

  @Test func aLongPressTellsWhenItStartsAndStops() throws {
    let view = Text("A").onLongPressGesture(
      pressing: { log.entries.append("\($0)") }, perform: { log.entries.append("held") })
    try TestScreen(view).longPress("A")
    #expect(log.take() == ["true", "false", "held"])
  }

  @Test func aLongPressHoldsAStateWhileItLasts() throws {
    struct Key: View {
      let log: Log
      @GestureState private var isDown = false

      var body: some View {
        Text("A").onChange(of: isDown) { log.entries.append("\(isDown)") }
          .gesture(
            LongPressGesture(maximumDistance: 5).updating($isDown) { value, state, _ in
              state = value
            })
      }
    }
    try TestScreen(Key(log: log)).longPress("A")
    #expect(log.take() == ["true", "false"])
  }
}
