import SwiftData

/// An exception puts this file into the app.
@Model final class Jar {
  var filled = Date.now

  init() {}
}
