#if GTK
  import QuireCAdwaita
  import QuireViews

  final class TextWidget: Widget {
    let root: Object = Object(gtk_label_new(nil))
    private var markup: String = ""
    private var openURL: OpenURLAction?

    init() {
      gtk_label_set_wrap_mode(root(), PANGO_WRAP_WORD_CHAR)
      gtk_label_set_natural_wrap_mode(root(), GTK_NATURAL_WRAP_NONE)
      root.onInput("activate-link") { [weak self] signal in
        if let url: URL = URL(string: signal.string(1)) { self?.openURL?(url) }
        signal.answer(handled: true)
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .text(let runs) = element.kind else { return }
      let environment: EnvironmentValues = element.environment
      openURL = environment.openURL
      let new: String = runs.map { $0.markup(in: environment) }.joined()
      if exchange(&markup, with: new) != new { gtk_label_set_markup(root(), new) }

      let isInBar: Bool = surroundings.place == .toolbar
      let limit: Int? = isInBar ? 1 : environment.lineLimit
      // A narrow bar cuts its title or a sentence, and not a button's label.
      let isCut: Bool =
        limit != nil && !(isInBar && element.plainText.count <= (surroundings.isInTarget ? 30 : 12))
      let cut: PangoEllipsizeMode =
        switch environment.truncationMode {
        case .head: PANGO_ELLIPSIZE_START
        case .middle: PANGO_ELLIPSIZE_MIDDLE
        case .tail: PANGO_ELLIPSIZE_END
        }
      gtk_label_set_wrap(root(), (limit != 1).gboolean)
      gtk_label_set_single_line_mode(root(), (limit == 1).gboolean)
      gtk_label_set_lines(root(), limit.map { Int32(clamping: $0) } ?? -1)
      gtk_label_set_ellipsize(root(), isCut ? cut : PANGO_ELLIPSIZE_NONE)
      let (justification, position): (GtkJustification, Float) =
        switch environment.multilineTextAlignment {
        case .leading: (GTK_JUSTIFY_LEFT, 0)
        case .center: (GTK_JUSTIFY_CENTER, 0.5)
        case .trailing: (GTK_JUSTIFY_RIGHT, 1)
        }
      gtk_label_set_justify(root(), justification)
      gtk_label_set_xalign(root(), position)
      gtk_label_set_selectable(root(), environment.styling.isTextSelectable.gboolean)
      gtk_widget_set_size_request(root(), -1, environment.minimumTextHeight)
    }
  }

  extension EnvironmentValues {
    func height(ofLines count: Int) -> Int32 {
      (CGFloat(count) * (typography.size ?? 15) * 1.3).pixels
    }

    var minimumTextHeight: Int32 { styling.minimumLines.map(height) ?? -1 }
  }

  final class SpacerWidget: Widget {
    let root: Object = Layers().widget

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .spacer(let minimum) = element.kind else { return }
      let length: Int32 = max(0, minimum?.pixels ?? 0)
      root.expansion = surroundings.axis?.set ?? .both
      gtk_widget_set_size_request(
        root(), surroundings.axis == .horizontal ? length : 0,
        surroundings.axis == .vertical ? length : 0)
    }
  }

  final class DividerWidget: Widget {
    let root: Object = Object(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL))

    func update(_ element: Element, in surroundings: Surroundings) {
      let axis: Axis = surroundings.axis == .horizontal ? .vertical : .horizontal
      gtk_orientable_set_orientation(root(), axis.orientation)
      root.expansion = axis.set
    }
  }

  final class ProgressWidget: Widget {
    private let bar: Object = Object(gtk_progress_bar_new())
    private let spinner: Object = Object(gtk_spinner_new())
    private(set) lazy var root: Object = Layers(children: [bar, spinner]).widget
    private var barStyle: InlineStyle = InlineStyle()
    private var spinnerStyle: InlineStyle = InlineStyle()

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .progress(let fraction) = element.kind else { return }
      bar.isVisible = fraction != nil && element.environment.styling.progress != .circular
      spinner.isVisible = !bar.isVisible
      bar.expansion = .horizontal
      gtk_progress_bar_set_fraction(bar(), fraction ?? 0)
      gtk_spinner_set_spinning(spinner(), spinner.isVisible.gboolean)
      root.expansion = bar.isVisible ? .horizontal : []
      spinnerStyle.apply([element.environment.tintColor.map { "color: \($0.css)" }], to: spinner)
      if let fill: Object = bar.part(named: "progress") {
        barStyle.apply([element.environment.tintFill], to: fill)
      }
    }
  }
#endif
