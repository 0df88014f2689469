import QuireTesting
import QuireViews
import SwiftUI
import Testing

/// What docs/views.md lists as having no effect on Linux.
@MainActor struct NoEffectTests {
  private let a = Text("A")

  private func expectUnchanged(_ view: any View, at location: SourceLocation = #_sourceLocation) {
    let content = element(of: view)
    #expect(content.string == "A" && content.decorations.isEmpty, sourceLocation: location)
  }

  @Test func animationsLeaveContentAlone() {
    let animations: [Animation] = [
      .default, .linear, .easeIn, .easeOut, .easeInOut, .spring, .bouncy, .smooth, .snappy,
      .linear(duration: 1), .easeIn(duration: 1), .easeOut(duration: 1), .easeInOut(duration: 1),
      .bouncy(duration: 1), .smooth(duration: 1), .snappy(duration: 1), .spring(duration: 1),
      .spring(response: 1), .interactiveSpring(), .interpolatingSpring(stiffness: 1, damping: 1),
      .default.delay(1).speed(2).repeatCount(3).repeatForever(),
    ]
    for animation in animations {
      expectUnchanged(a.animation(animation).animation(animation, value: 1))
    }
    let transitions: [AnyTransition] = [
      .identity, .opacity, .scale, .slide, .blurReplace, .scale(scale: 2), .scale(2),
      .move(edge: .top),
      .push(from: .top), .offset(x: 1), .asymmetric(insertion: .slide, removal: .opacity),
      .slide.combined(with: .opacity).animation(nil),
    ]
    for transition in transitions { expectUnchanged(a.transition(transition)) }
    let changes: [ContentTransition] = [
      .symbolEffect(.replace), .numericText(), .numericText(value: 1),
    ]
    for change in changes { expectUnchanged(a.contentTransition(change)) }
    let space = Namespace().wrappedValue
    expectUnchanged(a.transaction { $0.animation = nil })
    expectUnchanged(a.symbolEffect(SymbolEffect.bounce.up.down.byLayer.iterative))
    expectUnchanged(a.symbolEffect(.pulse, options: SymbolEffectOptions.repeating, value: 1))
    expectUnchanged(
      a.matchedGeometryEffect(id: 1, in: space).matchedTransitionSource(id: 1, in: space))
    expectUnchanged(a.navigationTransition(NavigationTransition.zoom(sourceID: 1, in: space)))
  }

  @Test func rarerAnimationsLeaveContentAlone() {
    let space = Namespace().wrappedValue
    expectUnchanged(
      a.animation(.timingCurve(0, 0, 1, 1)).animation(.spring(.bouncy)).animation(
        .interactiveSpring))
    expectUnchanged(a.animation(.interpolatingSpring(duration: 1)).transition(.offset(CGSize.zero)))
    expectUnchanged(a.contentTransition(.symbolEffect(.replace.magic(fallback: .downUp))))
    expectUnchanged(a.symbolEffect(.pulse.wholeSymbol, options: .repeat(.continuous).speed(2)))
    expectUnchanged(
      a.matchedGeometryEffect(id: 1, in: space, properties: .size).glassEffectID(1, in: space))
    expectUnchanged(GlassEffectContainer { a })
  }

  @Test func rarerSettingsOfOtherSystemsLeaveContentAlone() {
    expectUnchanged(a.tabBarMinimizeBehavior(.onScrollDown).searchToolbarBehavior(.minimize))
    expectUnchanged(a.scrollEdgeEffectStyle(.soft, for: .top).sharedBackgroundVisibility(.hidden))
    expectUnchanged(
      a.backgroundExtensionEffect().persistentSystemOverlays(.hidden).menuOrder(.fixed))
    expectUnchanged(a.presentationSizing(.form).presentationContentInteraction(.scrolls))
    expectUnchanged(
      a.sensoryFeedback(trigger: 1) { _, _ in .start }.privacySensitive().allowsTightening(true))
    expectUnchanged(a.accessibilitySortPriority(1).accessibilityInputLabels(["B"]))
    expectUnchanged(a.searchPresentationToolbarBehavior(.automatic).badgeProminence(.increased))
    expectUnchanged(
      a.writingToolsBehavior(.disabled).listSectionSeparatorTint(.red).listSectionMargins(.top, 1))
    expectUnchanged(a.accessibilityShowsLargeContentViewer().accessibilityIgnoresInvertColors())
    check(ToolbarCommands(), shows: [])
  }

  @Test func animatedChangesShowAtOnceAndThenComplete() async throws {
    let log = Log()
    let button = Button("A") {
      withAnimation { log.entries.append("first") }
      withAnimation(
        .default, { log.entries.append("second") }, completion: { log.entries.append("done") })
      withTransaction(Transaction(animation: .default)) { log.entries.append("third") }
    }
    let screen = TestScreen(button)
    try screen.tap("A")
    try await screen.settle { log.entries.count == 4 }
    #expect(log.entries == ["first", "second", "third", "done"])
  }

  @Test func modifiersForTouchScreensLeaveContentAlone() {
    expectUnchanged(a.textInputAutocapitalization(TextInputAutocapitalization.characters))
    expectUnchanged(a.autocapitalization(UITextAutocapitalizationType.none))
    expectUnchanged(a.textContentType(UITextContentType.name).submitLabel(SubmitLabel.done))
    expectUnchanged(a.scrollDismissesKeyboard(ScrollDismissesKeyboardMode.never))
    expectUnchanged(a.scrollBounceBehavior(ScrollBounceBehavior.always))
    expectUnchanged(a.headerProminence(Prominence.increased).listRowSpacing(1))
    expectUnchanged(a.listSectionSpacing(ListSectionSpacing.compact).listSectionSpacing(1))
    expectUnchanged(a.ignoresSafeArea(SafeAreaRegions.keyboard).edgesIgnoringSafeArea(.all))
    expectUnchanged(
      a.dynamicTypeSize(DynamicTypeSize.xSmall).dynamicTypeSize(DynamicTypeSize.large...))
    expectUnchanged(a.sensoryFeedback(SensoryFeedback.impact(weight: .heavy), trigger: 1))
    expectUnchanged(a.hoverEffect(HoverEffect.lift))
    #expect(ScaledMetric(wrappedValue: 3.0, relativeTo: .title).wrappedValue == 3)
  }

  @Test func modifiersForOtherSystemsBarsAndSheetsLeaveContentAlone() {
    expectUnchanged(a.navigationBarTitleDisplayMode(NavigationBarItem.TitleDisplayMode.inline))
    expectUnchanged(a.toolbarTitleDisplayMode(ToolbarTitleDisplayMode.large))
    expectUnchanged(a.toolbarBackground(Color.red).toolbarBackground(Visibility.hidden))
    expectUnchanged(a.toolbarBackgroundVisibility(.hidden).toolbarColorScheme(.dark))
    expectUnchanged(a.toolbarRole(ToolbarRole.editor).statusBarHidden().statusBar(hidden: true))
    expectUnchanged(a.presentationDetents([PresentationDetent.medium]).presentationCornerRadius(1))
    expectUnchanged(a.presentationDragIndicator(.visible))
    expectUnchanged(a.presentationCompactAdaptation(PresentationAdaptation.popover))
    expectUnchanged(
      a.presentationBackgroundInteraction(
        PresentationBackgroundInteraction.enabled(upThrough: .large)))
    expectUnchanged(a.navigationSplitViewStyle(.automatic as AutomaticNavigationSplitViewStyle))
    expectUnchanged(a.navigationSplitViewStyle(.balanced as BalancedNavigationSplitViewStyle))
    expectUnchanged(
      a.navigationSplitViewStyle(.prominentDetail as ProminentDetailNavigationSplitViewStyle))
    expectUnchanged(a.tabViewStyle(.automatic as DefaultTabViewStyle))
    expectUnchanged(a.tabViewStyle(.sidebarAdaptable as SidebarAdaptableTabViewStyle))
    expectUnchanged(
      a.tabViewStyle(.page as PageTabViewStyle).tabViewStyle(.page(indexDisplayMode: .never)))
    expectUnchanged(
      a.indexViewStyle(.page as PageIndexViewStyle).indexViewStyle(
        .page(backgroundDisplayMode: .never)))
    expectUnchanged(
      a.searchable(
        text: .constant(""),
        placement: SearchFieldPlacement.navigationBarDrawer(displayMode: .always)))
  }

  @Test func modifiersForWhatIsAlwaysSoLeaveContentAlone() {
    expectUnchanged(a.contentShape(.circle).compositingGroup().listSectionSeparator(.hidden))
    expectUnchanged(a.symbolRenderingMode(SymbolRenderingMode.palette))
    expectUnchanged(a.previewLayout(PreviewLayout.sizeThatFits).previewDisplayName("B"))
    expectUnchanged(a.previewDevice("Phone" as PreviewDevice))
    #expect(URL(filePath: "/a").startAccessingSecurityScopedResource())
  }
}
