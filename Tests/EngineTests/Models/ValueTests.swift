import QuireStore
import SwiftData
import TestSupport
import Testing

private enum Suit: String, Codable, CaseIterable { case hearts, spades }
private enum Level: Int, Codable {
  case low = -1
  case high = 7
}
private enum Outcome<Detail: Codable & Hashable>: Codable, Hashable {
  case pending
  case failed(Detail, attempts: Int)
}
private struct Place: Codable, Hashable {
  var name: String?
  var height: Double
  var labels: Set<String> = []
}
private struct Flags: OptionSet, Codable { let rawValue: UInt8 }

private final class Reversing: ValueTransformer {
  override func transformedValue(_ value: Any?) -> Any? {
    (value as? Opaque).map { Data($0.text.utf8.reversed()) }
  }

  override func reverseTransformedValue(_ value: Any?) -> Any? {
    (value as? Data).map { Opaque(text: String(decoding: $0.reversed(), as: UTF8.self)) }
  }
}

private struct Opaque: Equatable { var text: String }

@Model private final class Everything {
  var text = ""
  var double = 0.0
  var float: Float = 0
  var size: CGFloat = 0
  var tiny: Int8 = 0
  var whole: Int = 0
  var unsigned: UInt64 = 0
  var decimal: Decimal = 0
  var date = Date.distantPast
  var uuid = UUID()
  var data = Data()
  var url: URL?
  var suit = Suit.hearts
  var level: Level?
  var rawAlias: Suit.RawValue = ""
  var flags: Flags = []
  var outcome: Outcome<String> = .pending
  var place: Place?
  var optionals: [Int?] = []
  var amounts: [Decimal] = []
  var byURL: [URL: String?] = [:]
  var nested: String?? = nil
  var span = Measurement(value: 1, unit: UnitLength.meters)
  @Attribute(.transformable(by: Reversing.self)) var opaque: Opaque?
  @Attribute(.externalStorage) var photo: Data?
  @Attribute(.externalStorage) var scan = Data()

  init(_ configure: (Everything) -> Void = { _ in }) { configure(self) }
}

@Suite struct ValueTests {
  private func roundTrip(on backend: Backend, _ models: [Everything]) throws -> [Everything] {
    let store = try TestStore(backend)
    let context = try store.context(Everything.self)
    for model in models { context.insert(model) }
    try context.save()
    return try store.context(Everything.self).all()
  }

  @Test(arguments: Backend.all)
  func numbersKeepEveryBit(on backend: Backend) throws {
    let doubles = [Double.nan, -0.0, 0.0, .infinity, -.infinity, .leastNonzeroMagnitude, 0.1, 3]
    let loaded = try roundTrip(
      on: backend,
      doubles.map { value in
        Everything {
          ($0.double, $0.float, $0.size) = (value, Float(value), value)
          ($0.date, $0.place) = (Date(timeIntervalSinceReferenceDate: value), Place(height: value))
        }
      })
    let bits = doubles.map(\.bitPattern)
    #expect(loaded.map(\.double.bitPattern) == bits)
    #expect(loaded.map(\.size.native.bitPattern) == bits)
    #expect(loaded.map(\.date.timeIntervalSinceReferenceDate.bitPattern) == bits)
    #expect(loaded.map(\.place?.height.bitPattern) == bits)
    #expect(loaded.map(\.float.bitPattern) == doubles.map { Float($0).bitPattern })
  }

  @Test(arguments: Backend.all)
  func extremesSurvive(on backend: Backend) throws {
    let decimals = [
      Decimal(string: "12345678901234567890.123456789012345678")!, .greatestFiniteMagnitude,
      .leastNonzeroMagnitude, .nan,
    ]
    let loaded = try roundTrip(
      on: backend,
      decimals.map { value in
        Everything { ($0.decimal, $0.unsigned, $0.whole, $0.tiny) = (value, .max, .min, .min) }
      })
    #expect(loaded.map(\.decimal) == decimals)
    #expect(loaded.allSatisfy { ($0.unsigned, $0.whole, $0.tiny) == (.max, .min, .min) })
  }

  @Test(arguments: Backend.all)
  func textKeepsItsBytes(on backend: Backend) throws {
    let texts = [
      "", "e\u{301}", "\u{E9}", "\u{FEFF}mark", "'; DROP TABLE \"Everything\"; --", "👩‍👩‍👧", "007",
    ]
    let loaded = try roundTrip(on: backend, texts.map { text in Everything { $0.text = text } })
    #expect(loaded.map { Array($0.text.utf8) } == texts.map { Array($0.utf8) })
  }

  @Test func aValueThatCouldNotBeReadBackIsRefused() throws {
    let context = try TestStore().context(Everything.self)
    let error = try #require(throws: StoreError.self) {
      try context.store(Everything { $0.amounts = [.nan] })
    }
    #expect(error.code == .unsupportedValue && error.problem.contains("Everything.amounts"))
  }

  @Test func textMayHoldNUL() throws {
    let context = try TestStore().context(Note.self)
    try context.store(Note("a\0b"), Note("a\0c"), Note("a"))
    let found = try context.container.manualContext().all(
      Note.self, #Predicate { $0.text.contains("\0c") })
    #expect(found.map(\.text) == ["a\0c"])
  }

  @Test(arguments: Backend.all)
  func compositeValuesSurvive(on backend: Backend) throws {
    let relative = URL(string: "a/b", relativeTo: URL(string: "https://example.org/base/"))
    let model = Everything {
      ($0.suit, $0.level, $0.rawAlias, $0.flags) = (.spades, .low, "x", Flags(rawValue: 5))
      ($0.outcome, $0.optionals, $0.nested) = (.failed("why", attempts: 2), [1, nil], .some(nil))
      ($0.byURL, $0.url, $0.data) = (
        [URL(filePath: "/a"): nil, URL(filePath: "/b"): "b"], relative, Data([0, 255])
      )
      ($0.place, $0.opaque) = (
        Place(name: nil, height: 2, labels: ["a", "b"]), Opaque(text: "abc")
      )
    }
    let loaded = try roundTrip(on: backend, [model, Everything()])
    let (full, empty) = (loaded[0], loaded[1])
    #expect((full.suit, full.level, full.rawAlias, full.flags) == (.spades, .low, "x", model.flags))
    #expect((full.outcome, full.optionals, full.nested) == (model.outcome, [1, nil], .some(nil)))
    #expect(
      (full.byURL, full.url, full.data, full.uuid) == (
        model.byURL, relative, model.data, model.uuid
      ))
    #expect((full.place, full.opaque, full.span) == (model.place, model.opaque, model.span))
    #expect(
      empty.nested == .none && empty.opaque == nil && empty.data.isEmpty && empty.photo == nil)
  }

  @Test(arguments: Backend.all)
  func assigningTheSameStoredFormChangesNothing(on backend: Backend) throws {
    let context = try TestStore(backend).context(Everything.self)
    let labels = (0..<50).map(String.init)
    let model = Everything {
      ($0.text, $0.double, $0.place) = ("\u{E9}", .nan, Place(height: 0, labels: Set(labels)))
    }
    try context.store(model)
    let changes = observe { (model.text, model.double, model.place, model.float) }

    var shuffled = Set<String>(minimumCapacity: 4096)
    shuffled.formUnion(labels.reversed())
    (model.text, model.double, model.place) = ("\u{E9}", .nan, Place(height: 0, labels: shuffled))
    #expect(changes.values.isEmpty && !context.hasChanges)

    model.text = "e\u{301}"
    #expect(changes.values.count == 1 && context.hasChanges)
    try context.save()
    model.float = -0.0
    #expect(context.hasChanges)
  }

  @Test(arguments: Backend.all)
  func externalStorageLoadsWhenFirstRead(on backend: Backend) throws {
    let container = try TestStore(backend).open(Everything.self)
    try container.manualContext().store(Everything { ($0.photo, $0.scan) = (Data([1]), Data([2])) })
    let context = container.manualContext()
    let log = container.recordLog()
    let model = try #require(try context.all(Everything.self).first)
    #expect(!log.take().contains { $0.description.contains("photo") })
    #expect(model.photo == Data([1]))
    #expect(log.take().contains { $0.description.contains("photo") })

    model.scan = Data([3])
    context.rollback()
    log.take()
    context.delete(model)
    try context.save()
    #expect(!log.take().contains { $0.description.contains(#""scan""#) })
    #expect(model.photo == Data([1]) && model.scan.isEmpty)

    let failures = Collector<String>()
    container.onLoadFailure = { failures.append("\($0)") }
    context.insert(model)
    #expect(failures.values.count == 1 && failures.values[0].contains("Everything.scan"))
  }

  @Test(arguments: Backend.all)
  func undoBringsBackExternalStorageThatWasNeverRead(on backend: Backend) throws {
    let container = try TestStore(backend).open(Everything.self)
    try container.manualContext().store(Everything { $0.scan = Data([2]) })
    let (context, manager) = (container.manualContext(), UndoManager())
    (manager.groupsByEvent, context.undoManager) = (false, manager)
    manager.beginUndoGrouping()
    context.delete(try #require(try context.all(Everything.self).first))
    manager.endUndoGrouping()
    try context.save()
    manager.undo()
    try context.save()
    #expect(try container.manualContext().all(Everything.self).map(\.scan) == [Data([2])])
  }

  @Test func theQuickOrderIsFoundations() {
    var random = SeededGenerator(seed: 1)
    let pieces = [
      "a", "A", "b", "B", "z", "0", "1", "9", "10", "007", " ", "_", "-", "~", "é", "e\u{301}", "Ö",
      "ü", "Ç", "à", "ñ", "o", "E",
      "\t", "٣",
    ]
    let texts = (0..<250).map { _ in
      (0..<random.pick(0...4)).map { _ in random.pick(pieces) }.joined()
    }
    for lhs in texts {
      for rhs in texts where lhs != rhs {
        #expect(
          Collation.localizedStandard.compare(lhs, rhs)
            == lhs.composed.localizedStandardCompare(rhs.composed), "\(lhs) \(rhs)")
        #expect(
          Collation.localized.compare(lhs, rhs) == lhs.composed.localizedCompare(rhs.composed),
          "\(lhs) \(rhs)")
      }
    }
  }
}
