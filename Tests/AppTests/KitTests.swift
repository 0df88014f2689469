import AppKit.NSImage
import PhotosUI
import QuireTesting
import QuireViews
import SwiftUI
import Testing
import UIKit

extension UIColor {
  fileprivate convenience init(grey: Int) {
    self.init(
      red: CGFloat(grey) / 255, green: CGFloat(grey) / 255, blue: CGFloat(grey) / 255, alpha: 1)
  }
}

@MainActor @Suite struct KitTests {
  @Test func coloursAreClassesThatKeepBothAppearances() {
    let ink = UIColor { $0.userInterfaceStyle == .dark ? .white : UIColor(grey: 51) }
    var dark = EnvironmentValues()
    dark.colorScheme = .dark
    #expect(
      Color(ink).resolve(in: dark).red == 1
        && Color(uiColor: ink).resolve(in: EnvironmentValues()).red == 0.2)
    #expect(ink.resolvedColor(with: UITraitCollection(userInterfaceStyle: .dark)) == .white)
    #expect(
      Color(.systemGray6) == Color(UIColor.systemGray6) && Color(nsColor: NSColor(.red)) == .red)
    #expect(UIColor.red.withAlphaComponent(0.5).withAlphaComponent(0.25).cgColor.alpha == 0.25)
    #expect(UIColor(named: "No such colour") == nil)

    var (hue, saturation, brightness) = (CGFloat(0), CGFloat(0), CGFloat(0))
    UIColor(hue: 0.75, saturation: 0.5, brightness: 1, alpha: 1).getHue(
      &hue, saturation: &saturation, brightness: &brightness, alpha: nil)
    #expect([hue, saturation, brightness] == [0.75, 0.5, 1])
  }

  @Test func aSymbolBecomesAnImage() throws {
    let image = Image(
      uiImage: try #require(UIImage(systemName: "star")).withRenderingMode(.alwaysTemplate))
    #expect(
      image.name == "star" && image.isTemplate && UIImage(systemName: "star")?.pngData() == nil)
  }

  @Test func thePasteboardsShareTheirText() {
    UIPasteboard.general.string = "https://example.org"
    #expect(
      NSPasteboard.general.string(forType: .string) == "https://example.org"
        && UIPasteboard.general.hasURLs)
    NSPasteboard.general.clearContents()
    #expect(!UIPasteboard.general.hasStrings)
  }

  @Test func anAppsDelegateIsMadeAndToldOfTheLaunch() {
    final class Delegate: NSObject, UIApplicationDelegate {
      var events = ["made"]

      func application(
        _: UIApplication,
        didFinishLaunchingWithOptions _: [UIApplication.LaunchOptionsKey: Any]? = nil
      ) -> Bool {
        events.append("launched")
        return true
      }
    }
    struct Program: App {
      @UIApplicationDelegateAdaptor(Delegate.self) private var delegate

      init() { delegate.events.append("set up") }

      var body: some Scene { WindowGroup { Text(delegate.events.joined(separator: " ")) } }
    }
    #expect(TestScreen(app: Program()).texts == ["made set up launched"])
  }

  @Test func aPhotosPickerChoosesFiles() async throws {
    struct Album: View {
      @State private var items: [PhotosPickerItem] = []
      @State private var sizes: [Int] = []

      var body: some View {
        PhotosPicker("Choose", selection: $items, maxSelectionCount: 2, matching: .images)
          .task(id: items) {
            var loaded: [Int] = []
            for item in items {
              loaded.append((try? await item.loadTransferable(type: Data.self))?.count ?? -1)
            }
            sizes = loaded
          }
        Text(
          "\(sizes.description) \(items.flatMap(\.supportedContentTypes) == [.png, .png] ? "PNG" : "")"
        )
      }
    }
    let file = URL.temporaryDirectory.appending(path: "\(UUID()).png")
    try Data([1, 2, 3]).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    let screen = TestScreen(Album())
    try screen.tap("Choose")
    try screen.chooseFiles([file, URL(filePath: "/no/such.png"), file])
    try await screen.settle { screen.texts == ["Choose", "[3, -1] PNG"] }
  }

  @Test func anAsyncImageReportsAFailure() async throws {
    let screen = TestScreen(
      AsyncImage(url: URL(filePath: "/no/such.png")) {
        Text($0.error == nil ? "waiting" : "failed")
      })
    #expect(screen.texts == ["waiting"])
    try await screen.settle { screen.texts == ["failed"] }
  }

  @Test func aColourGoesThroughAnArchive() throws {
    let color = UIColor.orange.withAlphaComponent(0.25)
    #expect(color.cgColor.components == [1, 0.5, 0, 0.25])
    let data = try NSKeyedArchiver.archivedData(withRootObject: color, requiringSecureCoding: true)
    #expect(try NSKeyedUnarchiver.unarchivedObject(ofClass: UIColor.self, from: data) == color)
  }

  @Test func fontsAndPathsBecomeSwiftUIs() {
    #expect(Font(UIFont.boldSystemFont(ofSize: 9).withSize(11)) == .system(size: 11, weight: .bold))
    #expect(UIFont.preferredFont(forTextStyle: .title1).pointSize > UIFont.systemFontSize)
    let frame = CGRect(x: 0, y: 0, width: 40, height: 40)
    let rounded = UIBezierPath(
      roundedRect: frame, byRoundingCorners: .topRight, cornerRadii: CGSize(width: 8, height: 8))
    #expect(Path(rounded.cgPath) == UnevenRoundedRectangle(topTrailingRadius: 8).path(in: frame))
  }

  @Test func cursorsAreStacked() {
    NSCursor.pointingHand.push()
    #expect(NSCursor.current === NSCursor.pointingHand)
    for _ in 0..<2 { NSCursor.pop() }
    #expect(NSCursor.current === NSCursor.arrow)
  }
}
