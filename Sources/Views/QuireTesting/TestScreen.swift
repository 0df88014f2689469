import QuireViews

/// Shows a view without a display, so that a test can read it and act on it as a person would.
///
/// Every call first brings the screen up to date. Actions reach only the window in front, so a sheet
/// or an alert has to be closed before what is behind it can be used.
///
/// A list of up to 1,000 rows shows them all. A longer one shows 50, and evaluates no others; see
/// ``scroll(toRow:)``.
@MainActor
public final class TestScreen {
  private let host: ViewHost
  private let viewport: Viewport = Viewport()
  /// Waits add these up rather than read a clock, so that time in which other tests hold the main
  /// actor does not count.
  private static let pause: Duration = .milliseconds(2)

  /// Tasks that outlasted one `settle()`, such as endless loops, which no later one waits for.
  private var longTasks: Set<UUID> = []

  /// Shows `view` as the content of a window.
  public init(_ view: some View) {
    host = ViewHost(view)
    refresh()
  }

  /// Shows an app's first window, with its main menu and its settings.
  public init(app: some App) {
    host = ViewHost(app: app, desktop: Desktop())
    refresh()
  }

  isolated deinit { host.close() }

  /// Every text on show, in order. A button's label is one; what is typed in a field is not.
  ///
  /// A page gives its title, its content, then its toolbar. Sheets and alerts come last.
  public var texts: [String] { refresh().flatMap(\.texts) }

  /// Lets `task` work and autosave run. It waits up to two seconds for `task` work to end.
  public func settle() async {
    var waited: Duration = .zero
    // Work that a button started is not tracked, so it is given a few rounds of quiet.
    var quietRounds: Int = 0
    while quietRounds < 5, waited < .seconds(2), !Task.isCancelled {
      refresh()
      Turn.finish()
      try? await Task.sleep(for: Self.pause)
      waited += Self.pause
      let isBusy: Bool = host.needsRender || !longTasks.isSuperset(of: host.tasks.keys)
      quietRounds = isBusy ? 0 : quietRounds + 1
    }
    longTasks = Set(host.tasks.keys)
    refresh()
    Turn.finish()
  }

  /// Lets work run until `condition` holds.
  ///
  /// - Throws: ``TestScreenError`` if it does not hold within `timeout`.
  public func settle(timeout: Duration = .seconds(30), until condition: () -> Bool) async throws {
    var waited: Duration = .zero
    while true {
      refresh()
      Turn.finish()
      if condition() { return }
      guard waited < timeout else {
        throw TestScreenError("The condition did not hold within \(timeout). On show: \(texts).")
      }
      try await Task.sleep(for: Self.pause)
      waited += Self.pause
    }
  }

  /// Brings a row of the first list on show.
  public func scroll(toRow offset: Int) throws {
    let list: ListOnShow = try firstList()
    viewport.tops[list.id] = try list.position(ofRow: offset)
    refresh()
  }

  /// The windows, sheets and alerts on show, from back to front.
  @discardableResult
  func refresh() -> [Surface] {
    var surfaces: [Surface] = []
    // Reading a list mounts its rows, whose effects may change more.
    for _ in 0..<10 {
      surfaces = host.render().flatMap { Surface.all(in: $0, viewport: viewport) }
      if !host.needsRender { break }
    }
    return surfaces
  }

  var front: Surface { refresh().last ?? Surface() }

  /// Runs one of the views' actions as a turn of its own.
  func act(_ action: @MainActor () -> Void) {
    action()
    refresh()
  }
}
