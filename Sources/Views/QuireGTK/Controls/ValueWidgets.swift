#if GTK
  import QuireCAdwaita
  import QuireViews

  final class SwitchWidget: StatefulWidget {
    let root: Object = Object(gtk_switch_new())
    var element: Element?
    private var style: InlineStyle = InlineStyle()

    init() {
      onChange(of: root, "notify::active") { widget, control, _ in
        if case .toggle(let input) = control {
          input.set(gtk_switch_get_active(widget.root()) != 0)
        }
      }
    }

    func show(_ control: Control, of element: Element) {
      guard case .toggle(let input) = control else { return }
      gtk_switch_set_active(root(), input.value.gboolean)
      style.apply([input.value ? element.environment.tintFill : nil], to: root)
    }
  }

  final class CheckWidget: StatefulWidget {
    let root: Object = Object(gtk_check_button_new())
    var element: Element?

    init() {
      onChange(of: root, "toggled") { widget, control, _ in
        if case .toggle(let input) = control {
          input.set(gtk_check_button_get_active(widget.root()) != 0)
        }
      }
    }

    func show(_ control: Control, of element: Element) {
      if case .toggle(let input) = control {
        gtk_check_button_set_active(root(), input.value.gboolean)
      }
    }
  }

  final class SliderWidget: StatefulWidget {
    let root: Object = Object(gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, nil))
    var element: Element?
    private var style: InlineStyle = InlineStyle()

    init() {
      root.expansion = .horizontal
      gtk_widget_set_size_request(root(), 100, -1)
      onChange(of: root, "value-changed") { widget, control, _ in
        guard case .slider(let input, _, _, let editing) = control else { return }
        editing(true)
        input.set(gtk_range_get_value(widget.root()))
        editing(false)
      }
    }

    func show(_ control: Control, of element: Element) {
      guard case .slider(let input, let range, let step, _) = control else { return }
      let span: Double = range.upperBound - range.lowerBound
      gtk_range_set_range(root(), range.lowerBound, range.upperBound)
      gtk_range_set_increments(root(), step ?? span / 100, max(step ?? 0, span / 10))
      gtk_range_set_value(root(), input.value)
      if let fill: Object = root.part(named: "highlight") {
        style.apply([element.environment.tintFill], to: fill)
      }
    }
  }

  final class StepperWidget: StatefulWidget {
    private let minus: Object = .iconButton("list-remove-symbolic", name: "Decrease")
    private let plus: Object = .iconButton("list-add-symbolic", name: "Increase")
    private(set) lazy var root: Object = .box(.horizontal, [minus, plus], style: "linked")
    var element: Element?

    init() {
      onChange(of: minus, "clicked") { _, control, _ in
        if case .stepper(let step, _) = control { step?() }
      }
      onChange(of: plus, "clicked") { _, control, _ in
        if case .stepper(_, let step) = control { step?() }
      }
    }

    func show(_ control: Control, of element: Element) {
      guard case .stepper(let decrement, let increment) = control else { return }
      minus.isSensitive = decrement != nil
      plus.isSensitive = increment != nil
      minus.setAccessibleName("Decrease \(element.name)")
      plus.setAccessibleName("Increase \(element.name)")
    }
  }

  final class ColorWidget: StatefulWidget {
    let root: Object = Object(gtk_color_button_new())
    var element: Element?

    init() {
      onChange(of: root, "color-set") { widget, control, _ in
        guard case .color(let input, _) = control else { return }
        var color: GdkRGBA = GdkRGBA()
        gtk_color_chooser_get_rgba(widget.root(), &color)
        input.set(
          Color(
            Color.Resolved(
              red: color.red, green: color.green, blue: color.blue, opacity: color.alpha)))
      }
    }

    func show(_ control: Control, of element: Element) {
      guard case .color(let input, let supportsOpacity) = control else { return }
      let value: Color.Resolved = input.value.resolve(in: element.environment)
      var color: GdkRGBA = GdkRGBA(
        red: value.red, green: value.green, blue: value.blue, alpha: value.opacity)
      gtk_color_chooser_set_use_alpha(root(), supportsOpacity.gboolean)
      gtk_color_chooser_set_rgba(root(), &color)
    }
  }
#endif
