import QuireTesting
import QuireViews
import SwiftUI
import Testing

// Styles of an app's own that hand their work to a standard one.

private struct OwnButton<Base: PrimitiveButtonStyle>: PrimitiveButtonStyle {
  let base: Base

  func makeBody(configuration: PrimitiveButtonStyleConfiguration) -> some View {
    base.makeBody(configuration: configuration)
  }
}

private struct OwnLabel<Base: LabelStyle>: LabelStyle {
  let base: Base

  func makeBody(configuration: LabelStyleConfiguration) -> some View {
    base.makeBody(configuration: configuration)
  }
}

private struct OwnToggle<Base: ToggleStyle>: ToggleStyle {
  let base: Base

  func makeBody(configuration: ToggleStyleConfiguration) -> some View {
    base.makeBody(configuration: configuration)
  }
}

private struct OwnProgress<Base: ProgressViewStyle>: ProgressViewStyle {
  let base: Base

  func makeBody(configuration: ProgressViewStyleConfiguration) -> some View {
    base.makeBody(configuration: configuration)
  }
}

private struct OwnField<Base: TextFieldStyle>: TextFieldStyle {
  let base: Base

  func _body(configuration: TextField<_Label>) -> some View {
    base._body(configuration: configuration)
  }
}

@MainActor struct StandardStyleTests {
  private let button = Button("A") {}
  private let label = Label("A", systemImage: "star")
  private let toggle = Toggle("A", isOn: .constant(true))
  private let field = TextField("A", text: .constant(""))
  private let progress = ProgressView("A", value: 0.5)

  @Test func buttonsTakeEachLook() {
    func expect(
      _ style: some PrimitiveButtonStyle, _ look: Look.Button,
      at location: SourceLocation = #_sourceLocation
    ) {
      check(button.buttonStyle(style), \.styling.button, look, sourceLocation: location)
      check(
        button.buttonStyle(OwnButton(base: style)), \.styling.button, look, sourceLocation: location
      )
    }
    expect(.automatic as DefaultButtonStyle, .automatic)
    expect(.plain as PlainButtonStyle, .plain)
    expect(.borderless as BorderlessButtonStyle, .borderless)
    expect(.accessoryBar as AccessoryBarButtonStyle, .borderless)
    expect(.bordered as BorderedButtonStyle, .bordered)
    expect(.glass as GlassButtonStyle, .bordered)
    expect(.borderedProminent as BorderedProminentButtonStyle, .borderedProminent)
    expect(.glassProminent as GlassProminentButtonStyle, .borderedProminent)
    expect(.link as LinkButtonStyle, .link)
  }

  @Test func labelsTakeEachLook() {
    func expect(
      _ style: some LabelStyle, _ look: Look.Label, at location: SourceLocation = #_sourceLocation
    ) {
      check(label.labelStyle(style), \.styling.label, look, sourceLocation: location)
      check(
        label.labelStyle(OwnLabel(base: style)), \.styling.label, look, sourceLocation: location)
    }
    expect(.automatic as DefaultLabelStyle, .automatic)
    expect(.iconOnly as IconOnlyLabelStyle, .iconOnly)
    expect(.titleOnly as TitleOnlyLabelStyle, .titleOnly)
    expect(.titleAndIcon as TitleAndIconLabelStyle, .titleAndIcon)
  }

  @Test func togglesTakeEachLook() {
    func expect(
      _ style: some ToggleStyle, _ look: Look.Toggle, at location: SourceLocation = #_sourceLocation
    ) {
      check(toggle.toggleStyle(style), \.styling.toggle, look, sourceLocation: location)
      check(
        toggle.toggleStyle(OwnToggle(base: style)), \.styling.toggle, look, sourceLocation: location
      )
    }
    expect(.automatic as DefaultToggleStyle, .switch)
    expect(.switch as SwitchToggleStyle, .switch)
    expect(.checkbox as CheckboxToggleStyle, .checkbox)
    expect(.button as ButtonToggleStyle, .button)
  }

  @Test func fieldsTakeEachLook() {
    func expect(
      _ style: some TextFieldStyle, _ look: Look.Field,
      at location: SourceLocation = #_sourceLocation
    ) {
      check(field.textFieldStyle(style), \.styling.field, look, sourceLocation: location)
      check(
        field.textFieldStyle(OwnField(base: style)), \.styling.field, look, sourceLocation: location
      )
    }
    expect(.automatic as DefaultTextFieldStyle, .automatic)
    expect(.plain as PlainTextFieldStyle, .plain)
    expect(.roundedBorder as RoundedBorderTextFieldStyle, .framed)
    expect(.squareBorder as SquareBorderTextFieldStyle, .framed)
  }

  @Test func progressViewsTakeEachLook() {
    func expect(
      _ style: some ProgressViewStyle, _ look: Look.Progress,
      at location: SourceLocation = #_sourceLocation
    ) {
      check(progress.progressViewStyle(style), \.styling.progress, look, sourceLocation: location)
      check(
        progress.progressViewStyle(OwnProgress(base: style)), \.styling.progress, look,
        sourceLocation: location)
    }
    expect(.automatic as DefaultProgressViewStyle, .automatic)
    expect(.linear as LinearProgressViewStyle, .automatic)
    expect(.circular as CircularProgressViewStyle, .circular)
  }

  @Test func pickersTakeEachLook() {
    let picker = Picker("A", selection: .constant(1)) {}
    check(picker.pickerStyle(.automatic as DefaultPickerStyle), \.styling.picker, .automatic)
    check(picker.pickerStyle(.menu as MenuPickerStyle), \.styling.picker, .menu)
    check(picker.pickerStyle(.wheel as WheelPickerStyle), \.styling.picker, .menu)
    check(picker.pickerStyle(.navigationLink as NavigationLinkPickerStyle), \.styling.picker, .menu)
    check(picker.pickerStyle(.segmented as SegmentedPickerStyle), \.styling.picker, .segmented)
    check(picker.pickerStyle(.palette as PalettePickerStyle), \.styling.picker, .segmented)
    check(picker.pickerStyle(.inline as InlinePickerStyle), \.styling.picker, .inline)
    check(picker.pickerStyle(.radioGroup as RadioGroupPickerStyle), \.styling.picker, .inline)
  }

  @Test func datePickersAreCompactOrOpen() {
    let picker = DatePicker("A", selection: .constant(.distantPast))
    check(picker.datePickerStyle(.automatic as DefaultDatePickerStyle), \.styling.date, .compact)
    check(picker.datePickerStyle(.compact as CompactDatePickerStyle), \.styling.date, .compact)
    check(picker.datePickerStyle(.field as FieldDatePickerStyle), \.styling.date, .compact)
    check(
      picker.datePickerStyle(.stepperField as StepperFieldDatePickerStyle), \.styling.date, .compact
    )
    check(
      picker.datePickerStyle(.graphical as GraphicalDatePickerStyle), \.styling.date, .graphical)
    check(picker.datePickerStyle(.wheel as WheelDatePickerStyle), \.styling.date, .graphical)
  }

  @Test func listsAndFormsTakeEachLook() {
    let (list, form) = (List {}, Form {})
    check(list.listStyle(.automatic as DefaultListStyle), \.styling.list, .automatic)
    check(list.listStyle(.plain as PlainListStyle), \.styling.list, .plain)
    check(list.listStyle(.inset as InsetListStyle), \.styling.list, .plain)
    check(list.listStyle(.bordered as BorderedListStyle), \.styling.list, .plain)
    check(list.listStyle(.grouped as GroupedListStyle), \.styling.list, .grouped)
    check(list.listStyle(.insetGrouped as InsetGroupedListStyle), \.styling.list, .grouped)
    check(list.listStyle(.sidebar as SidebarListStyle), \.styling.list, .sidebar)
    check(form.formStyle(.automatic as AutomaticFormStyle), \.styling.form, .grouped)
    check(form.formStyle(.grouped as GroupedFormStyle), \.styling.form, .grouped)
    check(form.formStyle(.columns as ColumnsFormStyle), \.styling.form, .columns)
  }

  @Test func editorsTakeEachLook() {
    let editor = TextEditor(text: .constant(""))
    check(
      editor.textEditorStyle(.automatic as AutomaticTextEditorStyle), \.styling.field, .automatic)
    check(editor.textEditorStyle(.plain as PlainTextEditorStyle), \.styling.field, .plain)
  }

  @Test func menusFollowTheButtonStyleUnlessBorderless() {
    let menu = Menu("A") {}
    check(
      menu.menuStyle(.automatic as DefaultMenuStyle).buttonStyle(.bordered), \.styling.button,
      .bordered)
    check(menu.menuStyle(.button as ButtonMenuStyle).buttonStyle(.plain), \.styling.button, .plain)
    check(
      menu.menuStyle(.borderlessButton as BorderlessButtonMenuStyle), \.styling.button, .borderless)
    check(menu.menuIndicator(.visible), \.styling.showsMenuArrow, true)
    check(menu.menuIndicator(.hidden).menuIndicator(.visible), \.styling.showsMenuArrow, false)
  }

  @Test func buttonsHaveAnOutlineAndASize() {
    check(
      button.buttonBorderShape(ButtonBorderShape.capsule), \.styling.buttonShape.cornerRadius,
      .infinity)
    check(button.buttonBorderShape(.circle), \.styling.buttonShape.cornerRadius, .infinity)
    check(button.buttonBorderShape(.roundedRectangle), \.styling.buttonShape.cornerRadius, nil)
    check(
      button.buttonBorderShape(.roundedRectangle(radius: 3)), \.styling.buttonShape.cornerRadius, 3)
    check(button.controlSize(ControlSize.small), \.environment.controlSize, .small)
  }

  @Test func olderStylesCarryATint() {
    check(toggle.toggleStyle(SwitchToggleStyle(tint: .pureRed)), \.tint, "FF0000")
    check(progress.progressViewStyle(LinearProgressViewStyle(tint: .pureRed)), \.tint, "FF0000")
    check(progress.progressViewStyle(CircularProgressViewStyle(tint: .pureRed)), \.tint, "FF0000")
    check(progress.progressViewStyle(.circular).tint(Color.pureBlue), \.tint, "0000FF")
  }

  @Test func appsOwnLabelStyleArrangesTheTitleAndTheIcon() {
    struct Trailing: LabelStyle {
      func makeBody(configuration: Configuration) -> some View {
        configuration.title
        configuration.icon
      }
    }
    let label = Label(title: { Text("Title") }, icon: { Text("Icon") })
    check(label, shows: ["Icon", "Title"])
    check(label.labelStyle(Trailing()), shows: ["Title", "Icon"])
  }

  @Test func appsOwnStylesGetTheirPartsAndTheEnvironment() throws {
    struct Word: ToggleStyle {
      func makeBody(configuration: Configuration) -> some View {
        configuration.label
        Button(configuration.isOn ? "On" : "Off") { configuration.isOn.toggle() }
      }
    }
    struct Status: ButtonStyle {
      @Environment(\.isEnabled) private var isEnabled

      func makeBody(configuration: ButtonStyleConfiguration) -> some View {
        Text(verbatim: "\(configuration.role == .destructive) \(isEnabled)")
      }
    }
    struct Role: PrimitiveButtonStyle {
      func makeBody(configuration: Configuration) -> some View {
        Text(verbatim: "\(configuration.role == .cancel)")
      }
    }
    let screen = TestScreen(With(false) { Toggle("A", isOn: $0).toggleStyle(Word()) })
    try screen.tap("Off")
    #expect(screen.texts == ["A", "On"])
    check(Button(role: .destructive) {}.buttonStyle(Status()).disabled(true), shows: ["true false"])
    check(Button(role: .cancel) {}.buttonStyle(Role()), shows: ["true"])
  }
}
