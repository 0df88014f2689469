#if GTK
  import QuireCAdwaita
  import QuireViews

  /// The desktop's clipboard, as text.
  @MainActor
  enum Clipboard {
    private static var clipboard: OpaquePointer {
      gdk_display_get_clipboard(gdk_display_get_default())
    }

    static func write(_ text: String) { gdk_clipboard_set_text(clipboard, text.printable) }

    static func write(_ item: TransferItem) {
      gdk_clipboard_set_content(
        clipboard, Object(OpaquePointer(DragContent.provider(of: [item])))())
    }

    /// Waits up to a second for the program that has the text.
    static func read() -> String? {
      var result: String??
      let finish: (OpaquePointer?) -> Void = {
        result = .some(
          gdk_clipboard_read_text_finish(clipboard, $0, nil).map { String(taking: $0) })
      }
      gdk_clipboard_read_text_async(clipboard, nil, callOnce, Boxed.retain(finish))
      let deadline: ContinuousClock.Instant = .now + .seconds(1)
      Renderer.pausing {
        while result == nil, .now < deadline {
          if g_main_context_iteration(nil, 0) == 0 { usleep(1000) }
        }
      }
      return result ?? nil
    }
  }
#endif
