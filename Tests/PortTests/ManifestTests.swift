import Foundation
import Testing

@testable import QuirePorting

struct ManifestTests {
  @Test func exceptionsMoveFilesBetweenTargets() throws {
    let manifest = try Sample("Folders").manifest()
    #expect(manifest.contains(#""Pantry/Draft.swift","Pantry/Info.plist""#))
    #expect(manifest.contains(#""PantryWidget/Widget.swift""#) && !manifest.contains("Jar.swift"))
  }

  @Test func swift6GetsOnlyTheFeaturesThatItLacks() throws {
    let manifest = try Sample("Folders").manifest()
    #expect(manifest.contains(".swiftLanguageMode(.v6),.defaultIsolation(MainActor.self)"))
    #expect(
      Set(manifest.matches(of: /UpcomingFeature\("(\w+)/).map(\.1))
        == ["InferIsolatedConformances", "NonisolatedNonsendingByDefault"])
  }

  @Test func conditionsAreInheritedInEachConfiguration() throws {
    let sample = try Sample("Groups")
    try sample.write("Shared.xcconfig", "OTHER_SWIFT_FLAGS = -D ALL -Onone // why")
    try sample.write(
      "Base.xcconfig",
      """
      #include "shared.xcconfig"
      #include? "Absent.xcconfig"
      SWIFT_ACTIVE_COMPILATION_CONDITIONS = GARDEN
      SWIFT_ACTIVE_COMPILATION_CONDITIONS[sdk=macosx*] = MAC
      OTHER_SWIFT_FLAGS[config=Release] = $(inherited) -DSHOP
      """)
    try sample.replace(
      "(C0, ); };",
      with: """
        (C0, C1); }; C1 = {name = Release; baseConfigurationReference = F7;
        buildSettings = {SWIFT_ACTIVE_COMPILATION_CONDITIONS = ""; }; };
        """)
    #expect(try sample.port().contains("without the flags -Onone"))
    #expect(
      try sample.manifest().contains(
        #".define("ALL"),.define("GARDEN", .when(configuration: .debug)),"#
          + #".define("SHOP", .when(configuration: .release)),]"#))
  }

  @Test func namesAreEscaped() throws {
    let sample = try Sample("Folders")
    try sample.write(#"Pantry/"é" \(x).txt"#)
    try sample.replace("name = Pantry;", with: #"name = "2 Crème (b)";"#)
    let manifest = try sample.manifest()
    #expect(manifest.contains(#".copy("Pantry/\"é\" \\(x).txt")"#))
    #expect(manifest.contains(#"name: "__Creme__b_""#))
  }

  @Test func aTakenNameGetsAnAlias() throws {
    let sample = try Sample("Folders")
    try sample.replace("name = Pantry;", with: "name = Charts;")
    #expect(try sample.manifest().contains(#"["-module-alias", "Charts=Charts_"]"#))
  }

  @Test func anAppsModuleIsNamedInASCII() throws {
    let sample = try Sample("Folders")
    try sample.replace("name = Pantry;", with: #"name = "Café";"#)
    #expect(try sample.manifest().contains(#"["-module-alias", "Café=Cafe"]"#))
  }

  @Test func aFileOutsideThePackageNeedsAnotherFolder() throws {
    let sample = try Sample("Groups")
    try sample.write("../Seed.swift")
    try sample.replace("path = Seed.swift", with: "path = ../Seed.swift")
    #expect(sample.failure().contains("--output '\(sample.root.parent)'"))
    try sample.port("--output", sample.root.parent.description)
    #expect(try sample.read("../Package.swift").contains("project: Groups/Seed Box.xcodeproj"))
  }

  @Test func filesOfOneNameAreSeparatedOrRefused() throws {
    let sample = try Sample("Folders")
    for file in ["A/notes.txt", "B/notes.txt", "Z/Assets.xcassets/lid.imageset/Contents.json"] {
      try sample.write("Pantry/" + file)
    }
    #expect(try sample.port().contains("Pantry/B/notes.txt is left out"))
    #expect(try sample.manifest().contains(#".copy("Pantry/Z/Assets.xcassets/lid.imageset")"#))
    try sample.write("Pantry/Jar.swift")
    #expect(sample.failure("--force").contains("'Pantry/Jar.swift' and 'PantryWidget/Jar.swift'"))
  }

  @Test func packagesAreCarriedOver() throws {
    let sample = try Sample("Folders")
    try sample.write("Pantry/Kit/Package.swift", #".library(name: "Labels")"#)
    try sample.replace(
      "T1 = {",
      with: """
        K1 = {productName = Lids; package = K2; }; K3 = {productName = Labels; };
        K2 = {repositoryURL = "https://example.org/swift-lids.git";
        requirement = {kind = exactVersion; version = 1.2.3; }; };
        T1 = {packageProductDependencies = (K1, K3);
        """)
    let manifest = try sample.manifest()
    #expect(manifest.contains(#"swift-lids.git", exact: "1.2.3"),.package(path: "Pantry/Kit")"#))
    #expect(
      manifest.contains(#""Lids", package: "swift-lids"),.product(name: "Labels", package: "Kit")"#)
    )
  }
}
