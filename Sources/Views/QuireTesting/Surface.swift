import QuireViews

/// What one window, sheet or alert has on show, or one view in it.
@MainActor
struct Surface {
  struct Entry {
    let text: Input<String>
    var focus: @MainActor () -> Void = {}
    var submit: @MainActor () -> Void = {}
  }

  var texts: [String] = []
  var fields: [Named<Entry>] = []
  var controls: [Named<Element>] = []
  /// The views that respond to the pointer in other ways than a click.
  var gestures: [Named<Wrapping>] = []
  var lists: [ListOnShow] = []
  var buttons: [Target] = []
  /// What a person reaches through a menu, which counts only if no button has the label.
  var menus: [@MainActor () -> [Target]] = []
  /// Where a drag can start or end, by what can be read there.
  var spots: [Named<Spot>] = []
  /// The draggable views, the views that take drops and the lists, from the outside in.
  var dragParts: [Spot] = []
  /// The views that have an accessibility identifier.
  var regions: [String: Surface] = [:]

  var fileRequest: FileRequest?
  var command: (KeyboardShortcut) -> (@MainActor () -> Void)? = { _ in nil }

  var targets: [Target] { buttons + menus.flatMap { $0() } }

  mutating func append(_ other: Surface) {
    texts += other.texts
    fields += other.fields
    controls += other.controls
    gestures += other.gestures
    lists += other.lists
    buttons += other.buttons
    menus += other.menus
    spots += other.spots
    dragParts += other.dragParts
    for (identifier, region) in other.regions {
      regions[identifier, default: Surface()].append(region)
    }
  }

  /// The view that these identifiers lead to, each inside the one before.
  func region(at path: [String]) -> Surface? {
    var region: Surface? = path.reduce(self) { $0?.regions[$1] }
    region?.command = command
    return region
  }
}
