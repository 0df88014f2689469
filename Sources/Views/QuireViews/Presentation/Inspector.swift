extension View {
  /// Shows a column at the trailing side for as long as a flag is set.
  public func inspector(isPresented: Binding<Bool>, @ViewBuilder content: () -> some View)
    -> some View
  {
    HStack(spacing: 0) {
      frame(maxWidth: .infinity, maxHeight: .infinity)
      if isPresented.wrappedValue {
        Divider()
        VStack(content: content).frame(minWidth: 220).fixedSize(vertical: false)
      }
    }
  }

  /// Sets the width of an inspector.
  public func inspectorColumnWidth(_ width: CGFloat) -> some View { frame(width: width) }

  /// Sets the width of an inspector.
  public func inspectorColumnWidth(min: CGFloat? = nil, ideal: CGFloat, max: CGFloat? = nil)
    -> some View
  {
    frame(minWidth: min, idealWidth: ideal, maxWidth: max)
  }
}
