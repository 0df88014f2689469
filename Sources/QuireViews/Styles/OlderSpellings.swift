// swift-format-ignore-file: AlwaysUseLowerCamelCase

// Older code names a standard style by calling its type's initialiser.

public func PlainButtonStyle() -> _ButtonAppearance { .plain }
public func BorderlessButtonStyle() -> _ButtonAppearance { .borderless }
public func BorderedButtonStyle() -> _ButtonAppearance { .bordered }
public func BorderedProminentButtonStyle() -> _ButtonAppearance { .borderedProminent }
public func SwitchToggleStyle() -> _ToggleAppearance { .switch }
public func SegmentedPickerStyle() -> PickerStyle { .segmented }
public func MenuPickerStyle() -> PickerStyle { .menu }
public func WheelPickerStyle() -> PickerStyle { .wheel }
public func RoundedBorderTextFieldStyle() -> TextFieldStyle { .roundedBorder }
public func PlainTextFieldStyle() -> TextFieldStyle { .plain }
public func GraphicalDatePickerStyle() -> DatePickerStyle { .graphical }
public func CompactDatePickerStyle() -> DatePickerStyle { .compact }
public func CircularProgressViewStyle() -> ProgressViewStyle { .circular }
public func LinearProgressViewStyle() -> ProgressViewStyle { .linear }
public func StackNavigationViewStyle() -> NavigationViewStyle { .stack }
public func PlainListStyle() -> ListStyle { .plain }
public func GroupedListStyle() -> ListStyle { .grouped }
public func InsetGroupedListStyle() -> ListStyle { .insetGrouped }
public func SidebarListStyle() -> ListStyle { .sidebar }
