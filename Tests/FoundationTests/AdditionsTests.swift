import Foundation
import QuireFoundation
import Testing

private final class Shouting: ValueTransformer {
  override func transformedValue(_ value: Any?) -> Any? { (value as? String)?.uppercased() }
}

struct AdditionsTests {
  @Test(arguments: [([0], 2, "bacd"), ([3], 0, "dabc"), ([0, 2], 4, "bdac"), ([1, 3], 2, "abdc")])
  func moving(source: [Int], destination: Int, expected: String) {
    var letters = Array("abcd")
    letters.move(fromOffsets: IndexSet(source), toOffset: destination)
    #expect(String(letters) == expected)
  }

  @Test func offsetsCountFromTheStartOfASlice() {
    var letters = Array("abcde").dropFirst()
    letters.remove(atOffsets: [0, 2])
    #expect(String(letters) == "ce")
  }

  /// In a process of its own, since it changes the environment.
  @Test func aProgramsFoldersAreItsOwnAndPrivate() async {
    await #expect(processExitsWith: .success) {
      let home = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
      defer { try? FileManager.default.removeItem(at: home) }
      setenv("XDG_DATA_HOME", home.path, 1)
      ProgramFolders.name = "Diary"
      let path = URL.documentsDirectory.path
      #expect(path == home.path + "/Diary/Documents")
      let attributes = try FileManager.default.attributesOfItem(atPath: path)
      #expect((attributes[.posixPermissions] as? NSNumber)?.intValue == 0o700)
      let group = FileManager.default.containerURL(forSecurityApplicationGroupIdentifier:)
      #expect(group("group.diaries")?.path == home.path + "/group.diaries")
      #expect(group("..") == nil && group("a/b") == nil)
    }
  }

  @Test func notificationsWaitForTheirReader() async {
    let (center, name) = (NotificationCenter(), Notification.Name("rang"))
    let sender = NSObject()
    var numbers = center.notifications(named: name, object: sender)
      .map { $0.userInfo?["number"] as? Int }.makeAsyncIterator()
    center.post(name: name, object: NSObject(), userInfo: ["number": 0])
    for number in 1...2 { center.post(name: name, object: sender, userInfo: ["number": number]) }
    #expect(await [numbers.next(), numbers.next()] == [1, 2])
  }

  @Test func aTransformerIsFoundByName() {
    let name = NSValueTransformerName("Shouting")
    ValueTransformer.setValueTransformer(Shouting(), forName: name)
    #expect(ValueTransformer(forName: name)?.transformedValue("a") as? String == "A")
    ValueTransformer.setValueTransformer(nil, forName: name)
    #expect(ValueTransformer(forName: name) == nil)
  }

  @Test func untranslatedTextKeepsItsArgumentsAndPercentSigns() {
    #expect(String(localized: "100% done") == "100% done")
    #expect(String(localized: "\("%@") is \(5)% done") == "%@ is 5% done")
    #expect(String(localized: "key", defaultValue: "\(1.5, specifier: "%.2f") kg") == "1.50 kg")
  }

  @Test func aResourceKeepsItsArguments() {
    let resource: LocalizedStringResource = "\(3) left"
    #expect(String(localized: resource) == "3 left")
  }

  @Test func aTranslationMayReorderArguments() throws {
    let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    try Data(#""%@ has %lld" = "%2$lld chez %1$@";"#.utf8)
      .write(to: folder.appending(path: "Localizable.strings"))
    #expect(String(localized: "\("Ada") has \(3)", bundle: Bundle(url: folder)) == "3 chez Ada")
  }
}
