import Foundation
import SwiftData
import Testing

@Suite struct EverydayTests {
  private struct Inn: Equatable {
    let name: String
    var note: String? { name == "Zed" ? nil : name }
    var floor: Int { name.count }
  }

  private let names = ["a9", "a10", "élan", "it’s", "Zed"]

  @Test func localizedComparatorsSortAnyText() {
    var inns = names.reversed().map(Inn.init)
    let byName = SortDescriptor(\Inn.name, comparator: .localizedStandard)
    #expect(names.reversed().sorted(using: .localizedStandard) == names)
    #expect(Set(names).sorted(using: .localized) == ["a10", "a9", "élan", "it’s", "Zed"])
    #expect(names.reversed().sorted(using: [String.StandardComparator.localizedStandard]) == names)
    #expect(inns.sorted(using: SortDescriptor(\.name)).map(\.name) == names)
    #expect(inns.sorted(using: byName).map(\.name) == names)
    #expect(
      inns.sorted(using: KeyPathComparator(\.name, comparator: .localizedStandard)).map(\.name)
        == names)
    #expect(
      inns.sorted(using: SortDescriptor(\.name, comparator: .localizedStandard, order: .reverse))
        == inns)
    #expect(
      inns.sorted(using: SortDescriptor(\.note, comparator: .localizedStandard)).map(\.name) == [
        "Zed"
      ] + names.dropLast())
    inns.sort(using: [SortDescriptor(\.floor), byName])
    #expect(inns.map(\.name) == ["a9", "a10", "Zed", "élan", "it’s"])
  }

  @Test func theUsersFoldersAreThoseThatTheDesktopLists() async {
    await #expect(processExitsWith: .success) {
      let home = URL.temporaryDirectory.appending(path: UUID().uuidString)
      try FileManager.default.createDirectory(at: home, withIntermediateDirectories: true)
      defer { try? FileManager.default.removeItem(at: home) }
      let lines = [
        #"# XDG_MUSIC_DIR="/old""#, #"XDG_DOWNLOAD_DIR="$HOME/Télé \"x\"""#,
        #"XDG_PICTURES_DIR="/srv/pictures""#,
      ]
      try lines.joined(separator: "\r\n").write(
        to: home.appending(path: "user-dirs.dirs"), atomically: true, encoding: .utf8)
      for name in ["HOME", "XDG_CONFIG_HOME"] { setenv(name, home.path, 1) }
      let folders = [URL.downloadsDirectory, .picturesDirectory, .musicDirectory].map(\.path)
      #expect(folders == [home.path + #"/Télé "x""#, "/srv/pictures", home.path + "/Music"])
      let files = FileManager.default
      #expect(
        files._appURLs(for: .downloadsDirectory, in: .userDomainMask).map(\.path) == [folders[0]])
      _ = try files._appURL(for: .musicDirectory, in: .userDomainMask, near: nil, create: true)
      #expect(FileManager.default.fileExists(atPath: folders[2]))
    }
  }

  @Test func defaultsTakeValuesByKey() throws {
    let defaults = try #require(UserDefaults(suiteName: "EverydayTests"))
    defaults.setValue(3, forKey: "floors")
    #expect(defaults.value(forKey: "floors") as? Int == 3)
    defaults.removePersistentDomain(forName: "EverydayTests")
  }
}
