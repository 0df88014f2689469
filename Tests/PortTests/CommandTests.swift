import Foundation
import Testing

@testable import QuirePorting

struct CommandTests {
  @Test func itWritesOnlyTheManifestAndReplacesItOnlyIfAsked() throws {
    let sample = try Sample("Folders")
    let files = {
      Set(try FileManager.default.subpathsOfDirectory(atPath: sample.root.description))
    }
    let before = try files()
    #expect(try sample.port().contains("PantryWidget: a widget or other extension"))
    #expect(try files().symmetricDifference(before) == ["Package.swift"])
    try sample.write("Package.swift", "mine")
    #expect(sample.failure().contains("--force"))
    #expect(try sample.read("Package.swift") == "mine")
    #expect(try sample.manifest().contains("traits: [\"GTK\"]"))
  }

  @Test func wrongArgumentsAreNamed() throws {
    let sample = try Sample("Folders")
    #expect(try sample.port("--help").hasPrefix("Usage:"))
    #expect(sample.failure("--forse").contains("no option --forse"))
    #expect(sample.failure("--target").contains("needs a value"))
    #expect(sample.failure("--target=Larder").contains("Choose from 'Pantry'"))
    #expect(sample.failure("--quire", sample.root.description).contains("not a checkout"))
  }

  @Test(arguments: [
    ("\tarchiveVersion", "<<<<<<< HEAD\n\tarchiveVersion", "merge conflict at line 3"),
    ("rootObject = P0;\n}", "rootObj", "cut short"),
    ("objects = {", "objects {", "not a valid property list"),
    ("rootObject = P0", "rootObject = P9", "no root object"),
    ("T1, T2", "T9, T2", "names T9"),
    ("type.application", "type.tool", "no app target"),
  ])
  func damageIsNamed(old: String, new: String, cause: String) throws {
    let sample = try Sample("Folders")
    try sample.replace(old, with: new)
    #expect(sample.failure().contains(cause))
  }

  @Test func everyFormOfTheProjectFileGivesOneManifest() throws {
    let sample = try Sample("Groups")
    let expected = try sample.manifest()
    let text = try sample.read(sample.projectFile.description)
    let list = try PropertyListSerialization.propertyList(from: Data(text.utf8), format: nil)
    for form in [
      Data(("\u{FEFF}" + text.replacing("\n", with: "\r\n")).utf8),
      try PropertyListSerialization.data(fromPropertyList: list, format: .xml, options: 0),
      try JSONSerialization.data(withJSONObject: list),
    ] {
      try sample.projectFile.write(form)
      #expect(try sample.manifest() == expected)
    }
  }

  @Test func obstaclesAreListedByLine() throws {
    let sample = try Sample("Folders")
    try sample.write(
      "Pantry/Map.swift",
      #"""
      @preconcurrency import MapKit
      import struct Vision.Thing
      import UIKit
      #if canImport(TipKit)
        import TipKit
      #endif
      #if os(iOS) || (os(macOS) && DEBUG)
        import AVKit
      #elseif os(tvOS)
      #endif
      #if !os(macOS) // import StoreKit
        import HealthKit
      #endif
      #if os(iOS)
      #else
      #endif
      /*
      import CloudKit */
      let text = "/*" + """
        import this
        """
      import WebKit
      """#)
    let found = try sample.port().matches(of: /Pantry\/Map.swift:(.*)/).map(\.1)
    #expect(
      found == [
        "1: MapKit", "2: Vision", "12: HealthKit", "22: WebKit",
        "7: #if os(iOS) || (os(macOS) && DEBUG)",
      ])
  }

  @Test func noLiteralHidesAnImport() throws {
    let sample = try Sample("Folders")
    try sample.write(
      "Pantry/Map.swift",
      ##"""
      let accepted = #"{"accept": "*/*"}"#, pattern = #/a/*/#, quote = /"/
      let text = "\(["/*"].joined(separator: ")")) \" /*"
      import SwiftUI; import MapKit
      #if DEBUG
      #else
        import StoreKit
      #endif
      """##)
    let report = try sample.port()
    #expect(report.contains("Map.swift:3: MapKit") && report.contains("Map.swift:6: StoreKit"))
  }
}
