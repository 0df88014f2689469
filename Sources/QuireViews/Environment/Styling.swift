/// The inherited settings that say how views look. Apps set them with modifiers.
package struct Styling {
  // Text and colour
  package var typography: Typography = Typography()
  package var foreground: (any ShapeStyle)?
  package var tint: (any ShapeStyle)?
  package var minimumLines: Int?
  package var isTextSelectable: Bool = false
  package var symbolSuffix: String = ""

  // Controls
  package var button: _ButtonAppearance = .automatic
  package var buttonShape: ButtonBorderShape = .automatic
  var customButton: (any ButtonStyle)?
  package var label: _LabelAppearance = .automatic
  var customLabel: (any LabelStyle)?
  package var picker: PickerStyle = .automatic
  package var toggle: _ToggleAppearance = .automatic
  var customToggle: (any ToggleStyle)?
  package var field: TextFieldStyle = .automatic
  package var date: DatePickerStyle = .compact
  package var progress: ProgressViewStyle = .automatic
  package var hidesLabels: Bool = false
  package var keyboard: UIKeyboardType = .default

  // Containers
  package var list: ListStyle = .automatic
  package var form: FormStyle = .automatic
  package var scrollIndicators: Visibility = .automatic
  package var scrollBackground: Visibility = .automatic
}

extension EnvironmentValues {
  @Entry package var styling: Styling = Styling()
}

extension View {
  func styled<Value>(_ keyPath: WritableKeyPath<Styling, Value>, _ value: Value) -> some View {
    changingEnvironment { $0.styling[keyPath: keyPath] = value }
  }
}
