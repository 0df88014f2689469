import QuireViews

extension TestScreen {
  /// Presses the first button, link, toggle, tab, option, menu item or tappable view with this
  /// label. A page's back button is `"Back"`.
  ///
  /// - Throws: ``TestScreenError`` if it is disabled, or with the labels that are there.
  public func tap(_ label: String) throws {
    act(try front.targets.usable(label, as: "button").value)
  }

  /// Whether the first thing that ``tap(_:)`` would find takes input.
  public func isEnabled(_ label: String) throws -> Bool {
    try front.targets.named(label, as: "button").isEnabled
  }

  /// Replaces the text of a field, which is named by its title, its prompt or its accessibility
  /// label. An unlabelled `TextEditor` is `""`, and an editable page title is `"Title"`.
  public func type(_ text: String, into field: String) throws {
    act { [focus = try front.fields.usable(field, as: "field").value.focus] in focus() }
    act { [input = try front.fields.usable(field, as: "field").value.text] in input.set(text) }
  }

  /// The text in a field.
  public func text(in field: String) throws -> String {
    try front.fields.named(field, as: "field").value.text.value
  }

  /// Presses Enter in a field. Without an `onSubmit`, that presses the window's default button.
  public func submit(_ field: String) throws {
    act(try front.fields.usable(field, as: "field").value.submit)
  }

  /// Chooses an option of a picker.
  public func pick(_ option: String, in picker: String) throws {
    let options: [Named<Choice>] = try control(picker).choices.map { Named($0.label, $0) }
    act(try options.usable(option, as: "option").value.select)
  }

  /// The option that a picker has selected, if any.
  public func selection(in picker: String) throws -> String? {
    try front.controls.named(picker, as: "control").value.choices.first(where: \.isSelected)?.label
      .name
  }

  /// Moves a slider.
  public func set(_ slider: String, to value: Double) throws {
    guard case .control(.slider(let input, _, _, let editing)) = try control(slider).kind else {
      throw TestScreenError("'\(slider)' is not a slider.")
    }
    act {
      editing(true)
      input.set(value)
      editing(false)
    }
  }

  /// Chooses a date.
  public func set(_ datePicker: String, to date: Date) throws {
    guard case .control(.date(let input, _)) = try control(datePicker).kind else {
      throw TestScreenError("'\(datePicker)' is not a date picker.")
    }
    act { input.set(date) }
  }

  /// Chooses a colour.
  @_disfavoredOverload
  public func set(_ colorPicker: String, to color: Color) throws {
    guard case .control(.color(let input, _)) = try control(colorPicker).kind else {
      throw TestScreenError("'\(colorPicker)' is not a colour picker.")
    }
    act { input.set(color) }
  }

  /// Whether a toggle is on.
  public func isOn(_ toggle: String) throws -> Bool {
    guard
      case .control(.toggle(let input)) = try front.controls.named(toggle, as: "control").value.kind
    else {
      throw TestScreenError("'\(toggle)' is not a toggle.")
    }
    return input.value
  }

  /// Presses the plus button of a stepper, or raises a view that has an `accessibilityAdjustableAction`.
  public func increment(_ stepper: String) throws { try step(stepper, up: true) }

  /// Presses the minus button of a stepper, or lowers such a view.
  public func decrement(_ stepper: String) throws { try step(stepper, up: false) }

  /// Answers the file chooser of a `fileImporter` or a `fileExporter`. Escape cancels it.
  public func chooseFiles(_ urls: [URL]) throws {
    guard let request: FileRequest = try front.fileRequest else {
      throw TestScreenError("No file chooser is on show. On show: \(texts).")
    }
    guard urls.count == 1 || urls.count > 1 && request.purpose == .open(allowsMany: true) else {
      throw TestScreenError("The file chooser cannot take \(urls.count) files.")
    }
    act { request.answer(urls) }
  }

  /// Presses keys: a shortcut, undo (`"z"`), redo, or Escape to close a sheet.
  ///
  /// - Throws: ``TestScreenError`` if the keys do nothing now.
  public func press(_ key: KeyEquivalent, modifiers: EventModifiers = []) throws {
    guard let command = try front.command(KeyboardShortcut(key, modifiers: modifiers)) else {
      throw TestScreenError(
        "Nothing responds to \(String(key.character).debugDescription) with these modifiers.")
    }
    act(command)
  }

  private func control(_ label: String) throws -> Element {
    try front.controls.usable(label, as: "control").value
  }

  private func step(_ stepper: String, up: Bool) throws {
    if let adjust = try? gesture(
      on: stepper, as: "adjustable view", { if case .adjustable(let it) = $0 { it } else { nil } })
    {
      return act { adjust(up ? .increment : .decrement) }
    }
    guard case .control(.stepper(let decrement, let increment)) = try control(stepper).kind else {
      throw TestScreenError("'\(stepper)' is not a stepper.")
    }
    guard let action: () -> Void = up ? increment : decrement else {
      throw TestScreenError("The stepper '\(stepper)' is at its limit.")
    }
    act { action() }
  }
}
