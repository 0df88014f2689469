#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A field for the day with a button that opens a calendar, or the calendar itself, beside fields for the time.
  final class DateWidget: StatefulWidget {
    private let dayField: Object = Object(gtk_entry_new())
    private let dayButton: Object = Object(gtk_menu_button_new())
    private let popover: Object = Object(gtk_popover_new())
    private let days: Object = Object(gtk_calendar_new())
    private let hour: Object = Object(gtk_spin_button_new_with_range(0, 23, 1))
    private let minute: Object = Object(gtk_spin_button_new_with_range(0, 59, 1))
    private lazy var time: Object = .box(
      .horizontal, spacing: 3, [hour, Object(gtk_label_new(":")), minute])
    private lazy var day: Object = .box(.horizontal, [dayField, dayButton], style: "linked")
    private(set) lazy var root: Object = .box(.horizontal, spacing: 6, [day, time])
    /// The date before a person began to type. While there is one, the field is not rewritten under their hands.
    private var untyped: Date?
    private weak var window: Window?
    var element: Element?

    init() {
      gtk_menu_button_set_popover(dayButton(), popover())
      gtk_menu_button_set_icon_name(dayButton(), "x-office-calendar-symbolic")
      dayField.setClasses(["text-field": true])
      dayButton.setAccessibleName("Calendar")
      gtk_editable_set_width_chars(dayField(), 12)
      gtk_editable_set_max_width_chars(dayField(), 12)
      onChange(of: dayField, "changed") { $0.readField($1, of: $2) }
      onChange(of: dayField, "activate") { widget, _, _ in
        let isValid: Bool = gtk_widget_has_css_class(widget.dayField(), "error") == 0
        widget.untyped = nil
        if isValid { widget.window?.press(.defaultAction) }
      }
      onChange(of: dayField.addController(gtk_event_controller_focus_new()), "leave") {
        widget, _, _ in
        widget.untyped = nil
      }
      for signal in ["day-selected", "next-month", "prev-month", "next-year", "prev-year"] {
        onChange(of: days, signal) { $0.commit($1, of: $2) }
      }
      for (field, name) in [(hour, "Hour"), (minute, "Minute")] {
        field.setAccessibleName(name)
        gtk_spin_button_set_wrap(field(), 1)
        gtk_editable_set_width_chars(field(), 2)
        onChange(of: field, "value-changed") { $0.commit($1, of: $2) }
        field.on("output") { signal in
          let field: OpaquePointer = OpaquePointer(signal.object(0))
          gtk_editable_set_text(
            field, String(format: "%02d", gtk_spin_button_get_value_as_int(field)))
          signal.answer(handled: true)
        }
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      (self.element, window) = (element, surroundings.window ?? window)
      if case .control(let control) = element.kind { show(control, of: element) }
    }

    func show(_ control: Control, of element: Element) {
      guard case .date(let input, let components) = control else { return }
      let isInline: Bool = element.environment.styling.date == .graphical
      if gtk_widget_get_parent(days()) == nil {
        isInline ? gtk_box_prepend(root(), days()) : gtk_popover_set_child(popover(), days())
        gtk_orientable_set_orientation(root(), (isInline ? Axis.vertical : .horizontal).orientation)
      }
      days.isVisible = components.contains(.date)
      day.isVisible = days.isVisible && !isInline
      time.isVisible = components.contains(.hourAndMinute)

      let text: DateText = DateText(element.environment)
      let parts: DateComponents = text.parts(of: input.value)
      dayField.setAccessibleName(element.name.isEmpty ? "Date" : element.name)
      if untyped == nil {
        gtk_editable_set_text(dayField(), text.string(from: input.value))
        dayField.setClasses(["error": false])
      }
      if let day = g_date_time_new_local(
        Int32(clamping: parts.year ?? 1), Int32(parts.month ?? 1), Int32(parts.day ?? 1), 12, 0, 0)
      {
        gtk_calendar_select_day(days(), day)
        g_date_time_unref(day)
      }
      gtk_spin_button_set_value(hour(), Double(parts.hour ?? 0))
      gtk_spin_button_set_value(minute(), Double(parts.minute ?? 0))
    }

    private func commit(_ control: Control, of element: Element) {
      guard case .date(let input, _) = control,
        let day: OpaquePointer = gtk_calendar_get_date(days())
      else { return }
      defer { g_date_time_unref(day) }
      let parts: DateComponents = DateComponents(
        year: Int(g_date_time_get_year(day)), month: Int(g_date_time_get_month(day)),
        day: Int(g_date_time_get_day_of_month(day)),
        hour: Int(gtk_spin_button_get_value_as_int(hour())),
        minute: Int(gtk_spin_button_get_value_as_int(minute())))
      untyped = nil
      DateText(element.environment).setting(parts, of: input.value).map(input.set)
    }

    private func readField(_ control: Control, of element: Element) {
      guard case .date(let input, _) = control else { return }
      let typed: String = String(cString: gtk_editable_get_text(dayField()))
      let date: Date? = DateText(element.environment).date(from: typed, at: input.value)
      untyped = untyped ?? input.value
      dayField.setClasses(["error": date == nil])
      // "2031-02-30" has been "2031-02-3" on the way, which must not stay.
      (date ?? untyped).map(input.set)
    }
  }
#endif
