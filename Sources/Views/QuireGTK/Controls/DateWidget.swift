#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A button that opens a calendar, or the calendar itself, beside fields for the time.
  final class DateWidget: StatefulWidget {
    private let dayButton: Object = Object(gtk_menu_button_new())
    private let popover: Object = Object(gtk_popover_new())
    private let days: Object = Object(gtk_calendar_new())
    private let hour: Object = Object(gtk_spin_button_new_with_range(0, 23, 1))
    private let minute: Object = Object(gtk_spin_button_new_with_range(0, 59, 1))
    private lazy var time: Object = .box(
      .horizontal, spacing: 3, [hour, Object(gtk_label_new(":")), minute])
    private(set) lazy var root: Object = .box(.horizontal, spacing: 6, [dayButton, time])
    var element: Element?

    init() {
      gtk_menu_button_set_popover(dayButton(), popover())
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

    func show(_ control: Control, of element: Element) {
      guard case .date(let input, let components) = control else { return }
      let isInline: Bool = element.environment.styling.date == .graphical
      if gtk_widget_get_parent(days()) == nil {
        isInline ? gtk_box_prepend(root(), days()) : gtk_popover_set_child(popover(), days())
        gtk_orientable_set_orientation(root(), (isInline ? Axis.vertical : .horizontal).orientation)
      }
      days.isVisible = components.contains(.date)
      dayButton.isVisible = days.isVisible && !isInline
      time.isVisible = components.contains(.hourAndMinute)

      let calendar: Calendar = element.environment.gregorian
      let parts: DateComponents = calendar.dateComponents(
        [.year, .month, .day, .hour, .minute], from: input.value)
      let style: Date.FormatStyle = Date.FormatStyle(
        date: .abbreviated, locale: element.environment.locale, timeZone: calendar.timeZone)
      gtk_menu_button_set_label(dayButton(), input.value.formatted(style))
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
      if let date: Date = element.environment.gregorian.date(from: parts) { input.set(date) }
    }
  }

  extension EnvironmentValues {
    /// The only calendar that GTK shows.
    fileprivate var gregorian: Calendar {
      var calendar: Calendar = Calendar(identifier: .gregorian)
      calendar.timeZone = timeZone
      return calendar
    }
  }
#endif
