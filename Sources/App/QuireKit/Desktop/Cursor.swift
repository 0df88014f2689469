import QuireViews

/// A shape for the pointer.
@MainActor @preconcurrency
public final class NSCursor {
  public static let arrow: NSCursor = NSCursor(nil)
  public static let pointingHand: NSCursor = NSCursor("pointer")
  public static let iBeam: NSCursor = NSCursor("text")
  public static let crosshair: NSCursor = NSCursor("crosshair")
  public static let openHand: NSCursor = NSCursor("grab")
  public static let closedHand: NSCursor = NSCursor("grabbing")
  public static let resizeLeftRight: NSCursor = NSCursor("ew-resize")
  public static let resizeUpDown: NSCursor = NSCursor("ns-resize")

  public private(set) static var current: NSCursor = .arrow
  private static var earlier: [NSCursor] = []

  private let name: String?

  private init(_ name: String?) { self.name = name }

  /// Goes back to the cursor from before the last `push()`.
  public static func pop() { earlier.popLast()?.set() }

  public func push() {
    Self.earlier.append(Self.current)
    set()
  }

  public func set() {
    Self.current = self
    Desktop.showCursor?(name)
  }
}
