import QuireViews
import SwiftUI
import Testing

@MainActor final class ImageTests {
  private let folder = URL.temporaryDirectory.appending(path: "\(UUID()).resources")
  private let star = Image(systemName: "star")

  deinit { try? FileManager.default.removeItem(at: folder) }

  private func bundle(_ files: [String: String]) throws -> Bundle {
    for (path, contents) in files {
      let file = folder.appending(path: path)
      try FileManager.default.createDirectory(
        at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
      try Data(contents.utf8).write(to: file)
    }
    return try #require(Bundle(url: folder))
  }

  private func file(of image: Image) -> String? {
    guard case .file(let url?, let scale) = element(of: image).image?.source else { return nil }
    return "\(url.lastPathComponent) \(scale)"
  }

  @Test func imageIsResizedAndColouredOnlyIfAsked() {
    check(star, \.image?.source, .symbol)
    check(star, \.image?.isResizable, false)
    check(star.resizable(), \.image?.isResizable, true)
    check(star.renderingMode(.template), \.image?.isTemplate, true)
    check(star.renderingMode(.original), \.image?.isTemplate, false)
    check(star.imageScale(.large), \.environment.imageScale, .large)
  }

  @Test func variantsAddToASymbolsName() {
    check(star.symbolVariant(.fill), \.styling.symbolSuffix, ".fill")
    check(star.symbolVariant(SymbolVariants.circle.fill), \.styling.symbolSuffix, ".circle.fill")
    check(star.symbolVariant(.square), \.styling.symbolSuffix, ".square")
    check(star.symbolVariant(.slash), \.styling.symbolSuffix, ".slash")
    check(star.symbolVariant(.none).symbolVariant(.fill), \.styling.symbolSuffix, "")
  }

  @Test func sharpestPictureOfASetIsChosen() throws {
    let bundle = try bundle([
      "Assets.xcassets/Brand/logo.imageset/Contents.json": """
      {"images": [
        {"filename": "small.png", "scale": "1x"}, {"filename": "large.png", "scale": "2x"},
        {"scale": "3x"},
        {"filename": "dark.png", "scale": "3x", "appearances": [{"value": "dark"}]}]}
      """,
      "photo.jpg": "",
    ])
    #expect(file(of: Image("logo", bundle: bundle)) == "large.png 2.0")
    #expect(file(of: Image("Brand/logo", bundle: bundle)) == "large.png 2.0")
    #expect(file(of: Image(decorative: "photo", bundle: bundle)) == "photo.jpg 1.0")
    #expect(file(of: Image("missing", bundle: bundle)) == nil)
  }

  @Test func colourSetIsReadInEachNotationAndAppearance() throws {
    let bundle = try bundle([
      "Assets.xcassets/Brand.colorset/Contents.json": """
      {"colors": [
        {"color": {"components": {"red": "1.000", "green": "0x80", "blue": "51", "alpha": "0.5"}}},
        {"appearances": [{"value": "dark"}], "color": {"components": {"white": "0.400"}}}]}
      """,
      "Assets.xcassets/Broken.colorset/Contents.json": "{",
    ])
    check(Color("Brand", bundle: bundle), \.fills, ["FF8033/50"])
    check(Color("Brand", bundle: bundle).environment(\.colorScheme, .dark), \.fills, ["666666"])
    check(Color("Broken", bundle: bundle), \.fills, [hex(Color.gray)])
    check(Color("Missing", bundle: bundle), \.fills, [hex(Color.gray)])
  }
}
