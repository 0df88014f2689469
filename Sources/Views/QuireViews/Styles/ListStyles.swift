/// A look for lists.
public protocol ListStyle {}

/// A look for forms.
public protocol FormStyle {}

extension View {
  /// Sets the look of the lists in this view.
  public func listStyle(_ style: some ListStyle) -> some View {
    let look: Look.List =
      switch style {
      case is PlainListStyle, is InsetListStyle, is BorderedListStyle: .plain
      case is GroupedListStyle, is InsetGroupedListStyle: .grouped
      case is SidebarListStyle: .sidebar
      default: .automatic
      }
    return styled(\.list, look)
  }

  /// Sets the look of the forms in this view.
  public func formStyle(_ style: some FormStyle) -> some View {
    styled(\.form, style is ColumnsFormStyle ? .columns : .grouped)
  }
}

// MARK: Lists

public struct DefaultListStyle: ListStyle { public init() {} }

extension ListStyle where Self == DefaultListStyle {
  public static var automatic: Self { Self() }
}

public struct PlainListStyle: ListStyle { public init() {} }

extension ListStyle where Self == PlainListStyle {
  public static var plain: Self { Self() }
}

public struct InsetListStyle: ListStyle { public init() {} }

extension ListStyle where Self == InsetListStyle {
  public static var inset: Self { Self() }
}

public struct BorderedListStyle: ListStyle { public init() {} }

extension ListStyle where Self == BorderedListStyle {
  public static var bordered: Self { Self() }
}

public struct GroupedListStyle: ListStyle { public init() {} }

extension ListStyle where Self == GroupedListStyle {
  public static var grouped: Self { Self() }
}

public struct InsetGroupedListStyle: ListStyle { public init() {} }

extension ListStyle where Self == InsetGroupedListStyle {
  public static var insetGrouped: Self { Self() }
}

public struct SidebarListStyle: ListStyle { public init() {} }

extension ListStyle where Self == SidebarListStyle {
  public static var sidebar: Self { Self() }
}

// MARK: Forms

public struct AutomaticFormStyle: FormStyle { public init() {} }

extension FormStyle where Self == AutomaticFormStyle {
  public static var automatic: Self { Self() }
}

public struct GroupedFormStyle: FormStyle { public init() {} }

extension FormStyle where Self == GroupedFormStyle {
  public static var grouped: Self { Self() }
}

public struct ColumnsFormStyle: FormStyle { public init() {} }

extension FormStyle where Self == ColumnsFormStyle {
  public static var columns: Self { Self() }
}
