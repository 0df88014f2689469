import QuireTesting
import QuireViews
import SwiftUI
import Testing

/// Shows a view, and gives the elements that a renderer would get.
@MainActor final class Rendering {
  private let host: ViewHost

  init(_ view: any View) { host = ViewHost(AnyView(view)) }

  init(app: some App, desktop: Desktop = Desktop()) { host = ViewHost(app: app, desktop: desktop) }

  isolated deinit { host.close() }

  var windows: [Element] { host.render() }

  var window: Element { windows[0] }

  /// The view's first element, without the page that a window puts around it.
  var content: Element {
    let root = window.children[0]
    guard case .page = root.kind else { return root }
    return root.children.first ?? root
  }

  /// The lines of the first list.
  var lines: [ListLine] {
    guard let list = window.descendants.compactMap(\.list).first else { return [] }
    return (0..<list.count).map(list.line)
  }
}

@MainActor func element(of view: any View) -> Element { Rendering(view).content }

/// Expects a reading of the view's element. Unlike `#expect`, a call takes little time to compile.
@MainActor func check<Value: Equatable>(
  _ view: any View, _ reading: KeyPath<Element, Value>, _ expected: Value,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  let actual = element(of: view)[keyPath: reading]
  #expect(actual == expected, sourceLocation: sourceLocation)
}

/// Expects a reading of the window that the view is in.
@MainActor func check<Value: Equatable>(
  _ view: any View, window reading: KeyPath<Element, Value>, _ expected: Value,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  let actual = Rendering(view).window[keyPath: reading]
  #expect(actual == expected, sourceLocation: sourceLocation)
}

@MainActor func check(
  _ view: any View, shows expected: [String], sourceLocation: SourceLocation = #_sourceLocation
) {
  let texts = TestScreen(AnyView(view)).texts
  #expect(texts == expected, sourceLocation: sourceLocation)
}

/// The modifiers that hold nothing but values, in a form that can be compared.
enum Effect: Equatable {
  case padding(EdgeInsets)
  case frame(Extent, Extent, Alignment)
  case aspectRatio(CGFloat?, ContentMode)
  case fixedSize(Axis.Set)
  case shrinking(CGFloat)
  case transform(
    offset: CGSize = .zero, scale: CGSize? = nil, degrees: Double = 0, anchor: UnitPoint = .center)
  case background(Alignment)
  case overlay(Alignment)
  case opacity(Double)
  case clip([CGFloat])
  case shadow(String, radius: CGFloat, offset: CGSize)
  case blur(CGFloat)
  case saturation(Double)
  case hitTesting(Bool)
  case help(String)
  case zIndex(Double)
  case gridRow
  case columnSpan(Int)
  case columnAlignment(HorizontalAlignment)
  case rowInsets(EdgeInsets?)
  case rowSeparator(Visibility)
  case separatorTint(Color?)

  init?(_ decoration: Decoration) {
    switch decoration {
    case .wrapping(let wrapping): self.init(wrapping)
    case .zIndex(let value): self = .zIndex(value)
    case .gridRow: self = .gridRow
    case .columnSpan(let count): self = .columnSpan(count)
    case .columnAlignment(let alignment): self = .columnAlignment(alignment)
    case .rowInsets(let insets): self = .rowInsets(insets)
    case .rowSeparator(let visibility): self = .rowSeparator(visibility)
    case .separatorTint(let color): self = .separatorTint(color)
    default: return nil
    }
  }

  private init?(_ wrapping: Wrapping) {
    switch wrapping {
    case .padding(let insets): self = .padding(insets)
    case .frame(let width, let height, let alignment): self = .frame(width, height, alignment)
    case .aspectRatio(let ratio, let mode): self = .aspectRatio(ratio, mode)
    case .fixedSize(let axes): self = .fixedSize(axes)
    case .shrinking(let factor): self = .shrinking(factor)
    case .transform(let offset, let scale, let angle, let anchor):
      self = .transform(offset: offset, scale: scale, degrees: angle.degrees, anchor: anchor)
    case .background(_, let alignment): self = .background(alignment)
    case .overlay(_, let alignment): self = .overlay(alignment)
    case .opacity(let value): self = .opacity(value)
    case .clip(let radii): self = .clip(radii)
    case .shadow(let color, let radius, let offset):
      self = .shadow(hex(color), radius: radius, offset: offset)
    case .blur(let radius): self = .blur(radius)
    case .saturation(let amount): self = .saturation(amount)
    case .hitTesting(let isOn): self = .hitTesting(isOn)
    case .help(let text): self = .help(text)
    default: return nil
    }
  }
}

/// The elements that lay views out, in a form that can be compared.
enum Arrangement: Equatable {
  case stack(Axis?, Alignment, spacing: CGFloat?)
  case grid(GridLayout.Columns, Alignment, spacing: CGSize, Axis)
  case alternatives(Axis.Set)
  case scroll(Axis.Set)
  case spacer(CGFloat?)
  case divider
}

extension Element {
  var effects: [Effect] { decorations.compactMap(Effect.init) }
  var styling: Styling { environment.styling }
  var texts: [String] { descendants.compactMap(\.string) }
  var page: Page? { pagesOnShow.first }
  var state: WindowState? { if case .window(let state) = kind { state } else { nil } }
  var list: ListContent? { if case .list(let content) = kind { content } else { nil } }
  var control: Control? { if case .control(let control) = kind { control } else { nil } }
  var runs: [TextRun] { if case .text(let runs) = kind { runs } else { [] } }
  var image: Image? { if case .image(let image) = kind { image } else { nil } }
  var imageNames: [String] { descendants.compactMap(\.image?.name) }
  var tint: String? { styling.tint.map { hex($0, in: environment) } }

  /// The shapes in the element and its layers, from back to front.
  var figures: [Figure] { descendants.compactMap(\.figure) }
  var strokes: [StrokeStyle?] { figures.map(\.stroke) }
  var outlines: [Path] { figures.map { $0.path(.sample) } }
  var fills: [String] {
    descendants.compactMap { part in part.figure.map { hex($0.style, in: part.environment) } }
  }

  var arrangement: Arrangement? {
    switch kind {
    case .stack(let axis, let alignment, let spacing): .stack(axis, alignment, spacing: spacing)
    case .grid(let grid): .grid(grid.columns, grid.alignment, spacing: grid.spacing, grid.axis)
    case .alternatives(let axes): .alternatives(axes)
    case .scroll(let axes): .scroll(axes)
    case .spacer(let minimum): .spacer(minimum)
    case .divider: .divider
    default: nil
    }
  }

  private var figure: Figure? { if case .shape(let figure) = kind { figure } else { nil } }
}

/// A style's colours as `RRGGBB`, each with its opacity unless that is full: `"FF0000/50 0000FF"`.
func hex(_ style: any ShapeStyle, in environment: EnvironmentValues = EnvironmentValues()) -> String
{
  style._paint(in: environment).stops.map { color, _ in
    let bytes = [color.red, color.green, color.blue].map { Int(($0 * 255).rounded()) }
    let digits = bytes.map { String(format: "%02X", $0) }.joined()
    return color.opacity == 1 ? digits : "\(digits)/\(Int((color.opacity * 100).rounded()))"
  }.joined(separator: " ")
}

extension Color {
  static let pureRed = Color(red: 1, green: 0, blue: 0)
  static let pureBlue = Color(red: 0, green: 0, blue: 1)
}

extension CGRect {
  static var sample: CGRect { CGRect(x: 0, y: 0, width: 100, height: 40) }
}

extension Box {
  var binding: Binding<Value> { Bindable(self).value }
}

/// Shows what it reads from the environment.
struct Reading<Value, Content: View>: View {
  @Environment<Value> private var value: Value
  private let content: (Value) -> Content

  init(
    _ keyPath: KeyPath<EnvironmentValues, Value>, @ViewBuilder content: @escaping (Value) -> Content
  ) {
    _value = Environment(keyPath)
    self.content = content
  }

  init(_ keyPath: KeyPath<EnvironmentValues, Value>) where Content == Text {
    self.init(keyPath) { Text(String(describing: $0)) }
  }

  var body: some View { content(value) }
}

/// Settings that never reach a file.
final class MemoryDefaults: UserDefaults {
  var values: [String: Any] = [:]

  override func object(forKey key: String) -> Any? { values[key] }
  override func set(_ value: Any?, forKey key: String) { values[key] = value }
  override func removeObject(forKey key: String) { values[key] = nil }
  override func synchronize() -> Bool { true }
}
