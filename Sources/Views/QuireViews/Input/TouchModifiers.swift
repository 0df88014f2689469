/// Modifiers for phones and touch screens. None has an effect on Linux.
extension View {
  public func navigationBarTitleDisplayMode(_ mode: NavigationBarItem.TitleDisplayMode) -> some View
  { self }

  public func toolbarTitleDisplayMode(_ mode: ToolbarTitleDisplayMode) -> some View { self }

  public func textInputAutocapitalization(_ style: TextInputAutocapitalization?) -> some View {
    self
  }

  public func autocapitalization(_ style: UITextAutocapitalizationType) -> some View { self }

  public func textContentType(_ type: UITextContentType?) -> some View { self }

  public func submitLabel(_ label: SubmitLabel) -> some View { self }

  public func presentationDetents(
    _ detents: Set<PresentationDetent>, selection: Binding<PresentationDetent>? = nil
  ) -> some View { self }

  public func presentationDragIndicator(_ visibility: Visibility) -> some View { self }

  public func presentationCornerRadius(_ radius: CGFloat?) -> some View { self }

  public func scrollBounceBehavior(_ behavior: ScrollBounceBehavior, axes: Axis.Set = .vertical)
    -> some View
  { self }

  public func scrollDismissesKeyboard(_ mode: ScrollDismissesKeyboardMode) -> some View { self }

  public func ignoresSafeArea(_ regions: SafeAreaRegions = .all, edges: Edge.Set = .all)
    -> some View
  { self }

  public func edgesIgnoringSafeArea(_ edges: Edge.Set) -> some View { self }

  public func toolbarBackground(_ style: some ShapeStyle, for bars: ToolbarPlacement...)
    -> some View
  { self }

  public func toolbarBackground(_ visibility: Visibility, for bars: ToolbarPlacement...)
    -> some View
  { self }

  public func toolbarBackgroundVisibility(_ visibility: Visibility, for bars: ToolbarPlacement...)
    -> some View
  { self }

  public func presentationBackgroundInteraction(_ interaction: PresentationBackgroundInteraction)
    -> some View
  { self }

  public func hoverEffect(_ effect: HoverEffect = .automatic) -> some View { self }

  public func toolbarColorScheme(_ scheme: ColorScheme?, for bars: ToolbarPlacement...) -> some View
  { self }

  public func presentationCompactAdaptation(_ adaptation: PresentationAdaptation) -> some View {
    self
  }

  public func toolbarRole(_ role: ToolbarRole) -> some View { self }

  public func listRowSpacing(_ spacing: CGFloat?) -> some View { self }

  public func headerProminence(_ prominence: Prominence) -> some View { self }

  public func listSectionSpacing(_ spacing: ListSectionSpacing) -> some View { self }

  public func listSectionSpacing(_ spacing: CGFloat) -> some View { self }

  public func dynamicTypeSize(_ size: DynamicTypeSize) -> some View { self }

  public func dynamicTypeSize(_ range: some RangeExpression<DynamicTypeSize>) -> some View { self }

  public func statusBarHidden(_ hidden: Bool = true) -> some View { self }

  public func statusBar(hidden: Bool) -> some View { self }

  public func sensoryFeedback(_ feedback: SensoryFeedback, trigger: some Equatable) -> some View {
    self
  }

  public func sensoryFeedback<Trigger: Equatable>(
    _ feedback: SensoryFeedback, trigger: Trigger, condition: @escaping (Trigger, Trigger) -> Bool
  ) -> some View { self }

  public func sensoryFeedback<Trigger: Equatable>(
    trigger: Trigger, _ feedback: @escaping (Trigger, Trigger) -> SensoryFeedback?
  ) -> some View { self }

  public func tabBarMinimizeBehavior(_ behavior: TabBarMinimizeBehavior) -> some View { self }

  public func searchToolbarBehavior(_ behavior: SearchToolbarBehavior) -> some View { self }

  public func scrollEdgeEffectStyle(_ style: ScrollEdgeEffectStyle?, for edges: Edge.Set)
    -> some View
  { self }

  public func sharedBackgroundVisibility(_ visibility: Visibility) -> Self { self }

  public func backgroundExtensionEffect() -> some View { self }

  public func persistentSystemOverlays(_ visibility: Visibility) -> some View { self }

  public func presentationSizing(_ sizing: PresentationSizing) -> some View { self }

  public func presentationContentInteraction(_ behavior: PresentationContentInteraction)
    -> some View
  { self }

  public func menuOrder(_ order: MenuOrder) -> some View { self }

  public func privacySensitive(_ sensitive: Bool = true) -> some View { self }

  public func searchPresentationToolbarBehavior(_ behavior: SearchPresentationToolbarBehavior)
    -> some View
  { self }

  public func badgeProminence(_ prominence: BadgeProminence) -> some View { self }

  public func writingToolsBehavior(_ behavior: WritingToolsBehavior) -> some View { self }

  public func listSectionSeparatorTint(_ color: Color?, edges: VerticalEdge.Set = .all) -> some View
  { self }

  public func listSectionMargins(_ edges: Edge.Set = .all, _ length: CGFloat?) -> some View { self }

  public func accessibilityShowsLargeContentViewer() -> some View { self }

  public func accessibilityIgnoresInvertColors(_ active: Bool = true) -> some View { self }
}
