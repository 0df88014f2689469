#if GTK
  import QuireCAdwaita
  import QuireViews

  final class DropDownWidget: StatefulWidget {
    private let model: Object = Object(gtk_string_list_new(nil))
    let root: Object = Object(gtk_drop_down_new(nil, nil))
    var element: Element?
    private var titles: [String] = []

    init() {
      gtk_drop_down_set_model(root(), model())
      onChange(of: root, "notify::selected") { widget, _, element in
        element.choices.dropFirst(Int(gtk_drop_down_get_selected(widget.root()))).first?.select()
      }
      root.part(named: "popover")?.on("map") { [weak self] _ in self?.hideBlankOption() }
    }

    func show(_ control: Control, of element: Element) {
      let choices: [Choice] = element.choices
      let selected: Int? = choices.firstIndex(where: \.isSelected)
      // A drop-down always has a selection, so a blank stands in for a value that has no option.
      let new: [String] = choices.map(\.label.name) + (selected == nil ? [""] : [])
      if new != titles {
        gtk_string_list_splice(model(), 0, guint(titles.count), nil)
        for title in new { gtk_string_list_append(model(), title.printable) }
        titles = new
      }
      gtk_drop_down_set_selected(root(), guint(selected ?? choices.count))
      Object(sharing: gtk_widget_get_first_child(root())).setAccessibleName(element.name)
    }

    private func hideBlankOption() {
      let hasBlank: Bool = titles.count > element?.choices.count ?? 0
      for row in (root.part(named: "listview")?() as WidgetPointer?)?.children.map({
        Object(sharing: $0)
      }) ?? [] {
        row.isVisible =
          !hasBlank
          || row.part(named: "label").map { gtk_label_get_text($0()).pointee != 0 } != false
      }
    }
  }

  /// A picker with all its options on show.
  final class ChoicesWidget: Widget {
    private let buttons: ChoiceButtons = ChoiceButtons()

    var root: Object { buttons.box }

    func update(_ element: Element, in surroundings: Surroundings) {
      let isSegmented: Bool = element.environment.styling.picker == .segmented
      gtk_orientable_set_orientation(
        root(), (isSegmented ? Axis.horizontal : .vertical).orientation)
      root.setClasses(["linked": isSegmented])
      buttons.show(element.choices, asRadio: !isSegmented, in: surroundings)
    }
  }

  /// A row of buttons of which one is down.
  @MainActor
  final class ChoiceButtons {
    private struct Option {
      let button: Object
      let label: Children
    }

    let box: Object = .box(.horizontal)
    private var options: [Option] = []
    private var choices: [Choice] = []
    private var isRadio: Bool = false

    func show(_ choices: [Choice], asRadio: Bool = false, in surroundings: Surroundings) {
      self.choices = choices
      let keptCount: Int = exchange(&isRadio, with: asRadio) == asRadio ? choices.count : 0
      while options.count > keptCount { gtk_box_remove(box(), options.removeLast().button()) }
      while options.count < choices.count { addOption() }
      gtk_box_set_homogeneous(box(), (!asRadio).gboolean)
      for (option, choice) in zip(options, choices) {
        option.label.show([choice.label], in: surroundings.with(\.place, .button))
        option.label.parent.align(asRadio ? .leading : .center)
        option.button.setAccessibleName(choice.label.name)
      }
      showSelection()
    }

    private func showSelection() {
      for (option, choice) in zip(options, choices) {
        let isOn: gboolean = choice.isSelected.gboolean
        isRadio
          ? gtk_check_button_set_active(option.button(), isOn)
          : gtk_toggle_button_set_active(option.button(), isOn)
      }
    }

    private func addOption() {
      let option: Option = Option(
        button: Object(isRadio ? gtk_check_button_new() : gtk_toggle_button_new()),
        label: Children(of: .box(.horizontal)))
      if isRadio {
        gtk_check_button_set_child(option.button(), option.label.parent())
        gtk_check_button_set_group(option.button(), options.first?.button())
      } else {
        gtk_button_set_child(option.button(), option.label.parent())
      }
      option.button.onInput("toggled") { [weak self, index = options.count] _ in
        guard let self else { return }
        if !choices[index].isSelected { choices[index].select() }
        Renderer.afterRender { [weak self] in Renderer.updating { self?.showSelection() } }
      }
      gtk_box_append(box(), option.button())
      options.append(option)
    }
  }
#endif
