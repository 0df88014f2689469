import QuireViews

/// The views that a screen shows, which it shares with the screens that `within` makes.
@MainActor
final class Session {
  let host: ViewHost
  let viewport: Viewport = Viewport()
  /// Tasks that outlasted one `settle()`, such as endless loops, which no later one waits for.
  var longTasks: Set<UUID> = []

  init(_ host: ViewHost) {
    self.host = host
    refresh()
  }

  isolated deinit { host.close() }

  /// The windows, sheets and alerts on show, from back to front.
  @discardableResult
  func refresh() -> [Surface] {
    var surfaces: [Surface] = []
    // Reading a list mounts its rows, whose effects may change more.
    for _ in 0..<10 {
      surfaces = host.render().flatMap { SurfaceReader.surfaces(in: $0, viewport: viewport) }
      if !host.needsRender { break }
    }
    return surfaces
  }
}
