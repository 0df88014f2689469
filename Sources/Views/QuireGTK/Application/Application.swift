#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Runs an app in GTK windows.
  @MainActor
  package enum Application {
    private static let desktop: Desktop = Desktop()
    private static var isRunning: Bool = true
    /// The alert about a failure that no caller was there to catch.
    private static var failureAlert: Object?
    private static var hasWarnedOfLoss: Bool = false

    /// The app's name, from that of its type.
    private(set) static var name: String = ""

    package static func run<Program: App>(_ program: Program.Type) {
      name = String(describing: program).replacing(/(.)App$/) { $0.1 }.replacing("_", with: " ")
      g_set_prgname(ProcessInfo.processInfo.processName)
      g_set_application_name(name)
      guard gtk_init_check() != 0 else {
        let advice: String = "\(name) cannot open a display. Set WAYLAND_DISPLAY or DISPLAY.\n"
        try? FileHandle.standardError.write(contentsOf: Data(advice.utf8))
        exit(EXIT_FAILURE)
      }
      adw_init()
      StyleSheet.install()
      MainLoop.adoptFoundation()
      followDesktop()
      for signal in [SIGTERM, SIGINT, SIGHUP] { MainLoop.onSignal(signal) { isRunning = false } }
      UnattendedFailure.presenter = present

      Renderer.start(ViewHost(app: Program(), desktop: desktop))
      MainLoop.run { isRunning }

      desktop.scenePhase = .background
      Renderer.render()
      Turn.finish()
      Renderer.stop()
      Turn.quit()
    }

    /// Saves and quits. If the save fails, the app stays open to say so, once.
    static func quit() {
      Turn.quit()
      // A failure is presented from the main queue, so this comes after it.
      DispatchQueue.main.async {
        if failureAlert == nil || exchange(&hasWarnedOfLoss, with: true) { isRunning = false }
      }
    }

    static func activityChanged() {
      MainLoop.schedule {
        let phase: ScenePhase = Renderer.windows.isActive ? .active : .inactive
        if isRunning, desktop.scenePhase != phase { desktop.scenePhase = phase }
      }
    }

    private static func followDesktop() {
      let styles: Object = Object(sharing: UnsafeMutableRawPointer(adw_style_manager_get_default()))
      let readScheme: @MainActor () -> Void = {
        desktop.colorScheme = adw_style_manager_get_dark(styles()) != 0 ? .dark : .light
      }
      readScheme()
      styles.on("notify::dark") { _ in readScheme() }
      desktop.reducesMotion = adw_get_enable_animations(Object.box(.vertical)()) == 0
      desktop.urls = CommandLine.arguments.dropFirst().compactMap(URL.init).filter {
        $0.scheme != nil
      }
      Desktop.open = { gtk_show_uri(nil, $0.absoluteString, 0) }
      (Desktop.copy, Desktop.copyItem) = ({ Clipboard.write($0) }, { Clipboard.write($0) })
      (Desktop.paste, Desktop.quit, Desktop.draw) = (Clipboard.read, quit, Snapshot.png)
      Desktop.showCursor = { name in
        Renderer.windows.frontmost.map { gtk_widget_set_cursor_from_name($0(), name) }
      }
    }

    private static func present(_ summary: String, _ error: any Error) {
      guard failureAlert == nil else { return }
      let detail: String = (error as? any LocalizedError)?.errorDescription ?? "\(error)"
      let alert: Object = Object(
        sharing: adw_message_dialog_new(
          Renderer.windows.frontmost?(), summary.printable, detail.printable))
      adw_message_dialog_add_response(alert(), "close", "OK")
      alert.on("response") { _ in failureAlert = nil }
      failureAlert = alert
      gtk_window_present(alert())
    }
  }
#endif
