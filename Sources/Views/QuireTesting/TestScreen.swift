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
  /// Waits add these up rather than read a clock, so that time in which other tests hold the main
  /// actor does not count.
  private static let pause: Duration = .milliseconds(2)

  let session: Session
  /// The identifiers that lead to the view which this screen is limited to.
  private let path: [String]

  /// Shows `view` as the content of a window.
  public init(_ view: some View) {
    (session, path) = (Session(ViewHost(view)), [])
  }

  /// Shows an app's first window, with its main menu and its settings.
  public init(app: some App) {
    (session, path) = (Session(ViewHost(app: app, desktop: Desktop())), [])
  }

  private init(_ session: Session, path: [String]) {
    (self.session, self.path) = (session, path)
  }

  /// The same screen, whose calls read and act only inside the view with this accessibility identifier.
  ///
  /// It follows that view as the screen changes. Views that share the identifier count as one.
  ///
  /// - Throws: ``TestScreenError`` if no such view is on show.
  public func within(_ identifier: String) throws -> TestScreen {
    let regions: [Surface] = refresh().compactMap { $0.region(at: path) }
    guard regions.contains(where: { $0.regions[identifier] != nil }) else {
      throw TestScreenError(
        "No view has the identifier '\(identifier)'. There are: \(regions.flatMap(\.regions.keys).sorted())."
      )
    }
    return TestScreen(session, path: path + [identifier])
  }

  /// Every text on show, in order. A button's label is one; what is typed in a field is not.
  ///
  /// A page gives its title, its content, then its toolbar. Sheets and alerts come last.
  public var texts: [String] { refresh().compactMap { $0.region(at: path) }.flatMap(\.texts) }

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
      let isBusy: Bool =
        session.host.needsRender || !session.longTasks.isSuperset(of: session.host.tasks.keys)
      quietRounds = isBusy ? 0 : quietRounds + 1
    }
    session.longTasks = Set(session.host.tasks.keys)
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
    session.viewport.tops[list.id] = try list.position(ofRow: offset)
    refresh()
  }

  @discardableResult
  func refresh() -> [Surface] { session.refresh() }

  /// What takes input: the window in front, or the part of it that this screen is limited to.
  var front: Surface {
    get throws {
      let surfaces: [Surface] = refresh()
      if let region: Surface = (surfaces.last ?? Surface()).region(at: path) { return region }
      let isCovered: Bool = surfaces.contains { $0.region(at: path) != nil }
      throw TestScreenError(
        "The view '\(path.last ?? "")' is \(isCovered ? "behind a sheet or an alert" : "no longer on show")."
      )
    }
  }

  /// Runs one of the views' actions as a turn of its own.
  func act(_ action: @MainActor () -> Void) {
    action()
    refresh()
  }
}
