import Foundation
import Testing

@testable import QuirePorting

struct GeneratorTests {
  private func source(of sample: Sample) throws -> String {
    try Generator(arguments: [
      "\(sample.root)", "Pantry", "Pantry_Pantry", "app", "\(sample.project)",
      "\(sample.root)/Pantry/Assets.xcassets",
    ]).run()
    return try sample.read("QuireGenerated.swift")
  }

  @Test(arguments: [
    ("AccentColor", "accent"), ("Color", "color"), ("dark_blue-2", "darkBlue2"),
    ("URLBar Color", "urlBar"), ("ON SALE", "ON_SALE"), ("3d", "_3D"), ("Crème", "crème"),
  ])
  func symbolsFollowXcodesRules(name: String, symbol: String) {
    #expect(Asset(kind: .color, namespaces: [], name: name).symbol == symbol)
  }

  @Test func aSystemNameIsNotHiddenAndNoSymbolComesTwice() throws {
    let sample = try Sample("Folders")
    for name in ["Primary", "jam", #"say "hi""#] {
      try sample.write(
        "Pantry/Assets.xcassets/\(name).colorset/Contents.json", #"{"colors":[{"color":{}}]}"#)
    }
    let source = try source(of: sample)
    #expect(
      source.contains("`primary`: QuireKit.UIColor") && !source.contains("`primary`: SwiftUI.Color")
    )
    #expect(source.ranges(of: "`jam`: QuireKit.ColorResource").count == 1)
    #expect(source.contains(#"name: "say \"hi\"""#))
  }

  @Test func anOlderProjectKeepsItsOwnColorExtensions() throws {
    let sample = try Sample("Folders")
    try sample.replace("SYMBOL_EXTENSIONS = YES", with: "SYMBOL_EXTENSIONS = NO")
    let source = try source(of: sample)
    #expect(source.contains("`jam`") && !source.contains("extension SwiftUI.Color"))
  }

  @Test func aRenamedAppAsksForANewManifest() throws {
    let sample = try Sample("Folders")
    try sample.replace("name = Pantry;", with: "name = Larder;")
    #expect(throws: PortError.self) { try source(of: sample) }
  }
}
