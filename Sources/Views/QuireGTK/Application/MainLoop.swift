#if GTK
  import QuireCAdwaita
  import CoreFoundation
  import QuireViews

  /// Makes GLib's loop run the main queue and Foundation's timers. It sleeps until one has work.
  @MainActor
  enum MainLoop {
    static func adoptFoundation() {
      g_unix_fd_add(
        _dispatch_get_main_queue_handle_4CF(), G_IO_IN,
        { descriptor, _, _ in
          // Left unread, the counter would wake the loop for ever.
          var count: UInt64 = 0
          _ = read(descriptor, &count, MemoryLayout<UInt64>.size)
          _dispatch_main_queue_callback_4CF(nil)
          return 1
        }, nil)

      // GLib keeps this pointer for as long as the program runs.
      let timers: UnsafeMutablePointer<GSourceFuncs> = .allocate(capacity: 1)
      timers.initialize(to: GSourceFuncs())
      timers.pointee.prepare = { _, timeout in
        timeout?.pointee = millisecondsToNextTimer() ?? -1
        return (timeout?.pointee == 0).gboolean
      }
      timers.pointee.check = { _ in (millisecondsToNextTimer() == 0).gboolean }
      timers.pointee.dispatch = { _, _, _ in
        _ = RunLoop.main.limitDate(forMode: .default)
        return 1
      }
      g_source_attach(g_source_new(timers, guint(MemoryLayout<GSource>.size)), nil)
    }

    static func run(while isRunning: () -> Bool) {
      while isRunning() {
        // Nothing signals that Foundation's loop has been given a block, so it gets a turn before every wait.
        _ = CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false)
        g_main_context_iteration(nil, isRunning().gboolean)
      }
    }

    /// Runs `work` once, when no event of a higher priority is waiting.
    static func schedule(
      priority: Int32 = G_PRIORITY_DEFAULT_IDLE, _ work: @escaping @MainActor () -> Void
    ) {
      g_idle_add_full(
        priority, { call($0, repeats: false) }, Boxed.retain(work), { Boxed.release($0) })
    }

    /// Runs `work` after the next frame that shows `widget`.
    static func afterLayout(of widget: Object, _ work: @escaping @MainActor () -> Void) {
      let later: @MainActor () -> Void = { schedule(work) }
      gtk_widget_add_tick_callback(
        widget(), { _, _, box in call(box, repeats: false) }, Boxed.retain(later),
        { Boxed.release($0) })
    }

    static func onSignal(_ signal: Int32, _ work: @escaping @MainActor () -> Void) {
      g_unix_signal_add(signal, { call($0, repeats: true) }, Boxed.retain(work))
    }
  }

  private func call(_ box: gpointer?, repeats: Bool) -> gboolean {
    let work: @MainActor () -> Void = Boxed.value(at: box)
    MainActor.assumeIsolated(work)
    return repeats.gboolean
  }

  private func millisecondsToNextTimer() -> Int32? {
    let date: CFAbsoluteTime = CFRunLoopGetNextTimerFireDate(
      CFRunLoopGetMain(), kCFRunLoopDefaultMode)
    if date == 0 { return nil }
    return Int32(max(0, min(((date - CFAbsoluteTimeGetCurrent()) * 1000).rounded(.up), 1e9)))
  }
#endif
