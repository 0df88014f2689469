#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A window, an alert or a file chooser.
  @MainActor
  protocol Presentation: AnyObject {
    var widget: Object { get }

    func update(_ element: Element)
    func close()
  }

  /// The windows of an app, or what one window presents.
  @MainActor
  final class Presentations {
    private weak var parent: Object?
    private var shown: [(element: Element, presentation: any Presentation)] = []

    init(parent: Object?) { self.parent = parent }

    /// The window that a new alert should be attached to.
    var frontmost: Object? {
      shown.last.map {
        ($0.presentation as? Window)?.presentations.frontmost ?? $0.presentation.widget
      }
    }

    var isActive: Bool {
      shown.contains {
        gtk_window_is_active($0.presentation.widget()) != 0
          || ($0.presentation as? Window)?.presentations.isActive == true
      }
    }

    func show(_ elements: [Element]) {
      let old: [(element: Element, presentation: any Presentation)] = shown
      for entry in old where !elements.contains(where: { $0.id == entry.element.id }) {
        entry.presentation.close()
      }
      shown = elements.map { element in
        if let entry = old.first(where: { $0.element.id == element.id }) {
          if entry.element !== element { entry.presentation.update(element) }
          return (element, entry.presentation)
        }
        let presentation: any Presentation =
          switch element.kind {
          case .alert: AlertDialog()
          case .files(let request): FileDialog(request)
          default: Window()
          }
        gtk_window_set_transient_for(
          presentation.widget(), (parent ?? old.first?.presentation.widget)?())
        gtk_window_set_modal(presentation.widget(), (parent != nil).gboolean)
        presentation.update(element)
        if let parent, gtk_widget_get_mapped(parent()) == 0 {
          // A window must be on screen before what it presents.
          Renderer.afterRender { [weak presentation] in gtk_window_present(presentation?.widget()) }
        } else {
          gtk_window_present(presentation.widget())
        }
        return (element, presentation)
      }
    }
  }
#endif
