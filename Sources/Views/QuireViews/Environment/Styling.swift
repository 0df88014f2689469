/// The inherited settings that say how views look. Apps set them with modifiers.
package struct Styling {
  // Text and colour
  package var typography: Typography = Typography()
  package var foreground: (any ShapeStyle)?
  /// For text that is no control's label, in the place of `foreground`.
  var textForeground: (any ShapeStyle)?
  package var tint: (any ShapeStyle)?
  package var minimumLines: Int?
  package var isTextSelectable: Bool = false
  package var symbolSuffix: String = ""

  // Controls
  package var button: Look.Button = .automatic
  package var buttonShape: ButtonBorderShape = .automatic
  package var label: Look.Label = .automatic
  package var picker: Look.Picker = .automatic
  package var toggle: Look.Toggle = .switch
  package var field: Look.Field = .automatic
  package var date: Look.DatePicker = .compact
  package var progress: Look.Progress = .automatic
  var gauge: GaugeStyle = .automatic
  package var hidesLabels: Bool = false
  package var showsMenuArrow: Bool = false
  package var keyboard: UIKeyboardType = .default

  // An app's own styles
  var customButton: (any ButtonStyle)?
  var primitiveButton: (any PrimitiveButtonStyle)?
  var customLabel: (any LabelStyle)?
  var customToggle: (any ToggleStyle)?
  var customField: (any TextFieldStyle)?
  var customProgress: (any ProgressViewStyle)?
  var customGroupBox: (any GroupBoxStyle)?

  // Containers
  package var list: Look.List = .automatic
  package var form: Look.Form = .grouped
  package var scrollIndicators: Visibility = .automatic
  package var scrollBackground: Visibility = .automatic
  package var scrolling: Scrolling = Scrolling()
  /// That of the grid row whose cell the view is.
  package var rowAlignment: VerticalAlignment?
  var pinsHeaders: Bool = false
  var showsColumns: Bool = true
}

extension EnvironmentValues {
  @Entry package var styling: Styling = Styling()
}

extension View {
  func styled<Value>(_ keyPath: WritableKeyPath<Styling, Value>, _ value: Value) -> some View {
    changingEnvironment { $0.styling[keyPath: keyPath] = value }
  }
}
