import QuireTesting
import SwiftData
import SwiftUI
import Testing
import UIKit

@testable import Pantry

@MainActor struct PantryTests {
  @Test func theBundleIsTheApps() {
    let info = Bundle.main.infoDictionary as? [String: String] ?? [:]
    #expect(Bundle.main.bundleIdentifier == "org.example.Pantry")
    #expect(info["CFBundleShortVersionString"] == "1.2" && info["CFBundleVersion"] == "7")
    #expect(info["CFBundleDisplayName"] == "Épicerie" && info["Motto"] == "Pantry is full")
  }

  @Test func itsFoldersAreItsOwn() {
    let documents = FileManager.default.urls(for: .documentDirectory, in: .userDomainMask)
    #expect(documents.map(\.path) == [URL.documentsDirectory.path])
    #expect(documents[0].path.hasSuffix("org.example.Pantry/Documents"))
  }

  @Test func assetsHaveSymbols() {
    #expect(Color.jam == Color(red: 1, green: 0, blue: 0))
    #expect(Color(UIColor.jam) == Color("Jam Color"))
    #expect(UIImage.Shelf.jar2.size.width == 40 && UIImage.jar2.size.width == 10)
  }

  @Test func aFormatKeepsItsPlurals() {
    let format = NSLocalizedString("%lld jars", comment: "")
    #expect(String(format: format, 1) == "1 jar")
    #expect(String.localizedStringWithFormat(format, 2) == "2 jars")
    #expect(String(format: "%.1f %02d", 0.5, 3) == "0.5 03")
  }

  @Test func viewsFollowTheEnvironmentsLocale() throws {
    let screen = TestScreen(
      Shelf().modelContainer(for: Jar.self, inMemory: true)
        .environment(\.locale, Locale(identifier: "pl_PL")))
    try screen.tap("Dodaj")
    try screen.tap("Dodaj")
    #expect(screen.texts.contains("2 słoiki"))
  }
}
