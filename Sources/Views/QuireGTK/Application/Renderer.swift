#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Keeps the windows in step with a tree of views.
  @MainActor
  enum Renderer {
    static let windows: Presentations = Presentations(parent: nil)

    /// True while widgets are being changed, when their signals are no one's input.
    private(set) static var isUpdating: Bool = false

    private static var host: ViewHost?
    private static var isPaused: Bool = false
    private static var isScheduled: Bool = false
    private static var followUps: [() -> Void] = []

    static func start(_ host: ViewHost) {
      self.host = host
      host.onChange = scheduleRender
      render()
    }

    static func render() {
      guard !isPaused else { return }
      guard let elements: [Element] = host?.render() else { return }
      isScheduled = false
      updating { windows.show(elements) }
      for work in exchange(&followUps, with: []) { work() }
      if host?.needsRender == true { scheduleRender(priority: G_PRIORITY_DEFAULT_IDLE) }
    }

    static func stop() { exchange(&host, with: nil)?.close() }

    static func finishDrops() async { await host?.finishDrops() }

    /// Runs what a person did as one turn.
    static func act(_ action: () -> Void) {
      guard !isUpdating else { return }
      action()
      Turn.end()
    }

    static func updating(_ change: () -> Void) {
      let wasUpdating: Bool = exchange(&isUpdating, with: true)
      change()
      isUpdating = wasUpdating
    }

    /// Neither renders nor takes input while `wait` runs GLib's loop in the middle of the app's code.
    static func pausing(_ wait: () -> Void) {
      let wasPaused: Bool = exchange(&isPaused, with: true)
      updating(wait)
      isPaused = wasPaused
      if exchange(&isScheduled, with: false) { scheduleRender() }
    }

    /// Runs `work` once the widgets show the present state.
    static func afterRender(_ work: @escaping () -> Void) {
      followUps.append(work)
      scheduleRender()
    }

    private static func scheduleRender() {
      // Ahead of the next event, which would otherwise act on rows that have gone. A render that
      // asks for another waits its turn, so that it cannot freeze the window.
      scheduleRender(priority: isUpdating ? G_PRIORITY_DEFAULT : G_PRIORITY_HIGH)
    }

    private static func scheduleRender(priority: Int32) {
      guard !exchange(&isScheduled, with: true) else { return }
      MainLoop.schedule(priority: priority) { if isScheduled { render() } }
    }
  }
#endif
