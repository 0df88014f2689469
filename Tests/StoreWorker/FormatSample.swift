import Foundation
import Quire

/// The contents of the stores in Tests/ReliabilityTests/Fixtures: every kind of property and
/// relationship. Neither the models nor the values may change, and the files are never written again.
///
/// They were written by `echo write-format-sample | swift run StoreWorker LOCATION`. For PostgreSQL
/// that was the schema `format_1` in every format, dumped by `pg_dump --no-owner --no-privileges`.
package enum FormatSample {
  package enum Colour: String, Codable { case red, green }

  package enum Rank: Int, Codable {
    case low = 1
    case high = 9
  }

  package enum Shape: Codable, Equatable {
    case point
    case circle(radius: Double)
  }

  package struct Address: Codable, Equatable {
    var street = "1 Quay/Side"
    var floor: Int?
    var since = Date(timeIntervalSinceReferenceDate: 0.25)
    var key = Data([1, 2])
    var tags: Set<String> = ["b", "a"]
  }

  package struct Code: Equatable { let digits: [UInt8] }

  final class CodeTransformer: ValueTransformer {
    override func transformedValue(_ value: Any?) -> Any? {
      (value as? Code).map { Data($0.digits) }
    }

    override func reverseTransformedValue(_ value: Any?) -> Any? {
      (value as? Data).map { Code(digits: Array($0)) }
    }
  }

  /// No stored property has a default, which would hide a lost value.
  @Model package final class Values {
    #Unique<Values>([\.int8, \.int16])
    #Index<Values>([\.text], [\.date, \.double])

    @Attribute(.unique) package var name: String
    package let constant: Int
    package var bool: Bool
    package var int: Int
    package var int8: Int8
    package var int16: Int16
    package var int32: Int32
    package var int64: Int64
    package var uint: UInt
    package var uint8: UInt8
    package var uint16: UInt16
    package var uint32: UInt32
    package var uint64: UInt64
    package var double: Double
    package var float: Float
    package var cgFloat: CGFloat
    package var decimal: Decimal
    package var text: String
    package var date: Date
    package var uuid: UUID
    package var url: URL
    package var data: Data
    package var optional: Int?
    package var nested: Int??
    package var colour: Colour
    package var rank: Rank?
    package var shape: Shape
    package var address: Address
    package var list: [Double]
    package var set: Set<Int>
    package var table: [String: Int]
    @Attribute(.externalStorage) package var external: Data?
    @Attribute(.transformable(by: CodeTransformer.self)) package var code: Code
    @Attribute(.ephemeral) package var ephemeral = 0
    @Transient package var transient = 0

    /// The lowest values, ordinary ones, or the highest. PostgreSQL's text cannot hold U+0000.
    package init(row: Int, withNul: Bool) {
      func pick<Value>(_ values: Value...) -> Value { values[row] }
      name = pick("low", "caf\u{E9}", "the\u{301}")
      constant = pick(1, 2, 3)
      bool = pick(false, true, true)
      int = pick(.min, 42, .max)
      int8 = pick(.min, 8, .max)
      int16 = pick(.min, 16, .max)
      int32 = pick(.min, 32, .max)
      int64 = pick(.min, 64, .max)
      uint = pick(0, 1 << 63, .max)
      uint8 = pick(0, 8, .max)
      uint16 = pick(0, 16, .max)
      uint32 = pick(0, 32, .max)
      uint64 = pick(0, 1 << 63 - 1, .max)
      double = pick(-0.0, 0.1, .nan)
      float = pick(-.infinity, 0.1, .greatestFiniteMagnitude)
      cgFloat = pick(.leastNonzeroMagnitude, 2, .infinity)
      decimal = pick(Decimal(string: "-1234567890123456789.0123456789")!, 0.5, .nan)
      text = pick("", "a\(withNul ? "\0" : "")b 'q' \"q\"", "e\u{301} \u{1F98A}")
      date = pick(.distantPast, Date(timeIntervalSinceReferenceDate: 1e9 / 3), .distantFuture)
      uuid = UUID(uuidString: "0123456\(row)-89AB-CDEF-0123-456789ABCDEF")!
      url = pick(
        URL(filePath: "/a b"), URL(string: "https://example.org/?q=1")!,
        URL(string: "page", relativeTo: URL(string: "https://example.org/book/"))!)
      data = pick(Data(), Data([0]), Data(0...255))
      optional = pick(nil, 0, 7)
      nested = pick(.none, .some(nil), 7)
      colour = pick(.red, .green, .red)
      rank = pick(nil, .low, .high)
      shape = pick(.point, .circle(radius: 1.5), .circle(radius: .infinity))
      address = Address(floor: pick(nil, 1, 2))
      list = pick([], [2, 1], [-0.0, 0.1, .nan])
      set = pick([], [1], [30, 2, 100])
      table = pick([:], ["a": 1], ["z": 1, "a": 2])
      external = pick(nil, Data(), Data(repeating: 9, count: 5000))
      code = Code(digits: pick([], [1], [4, 2]))
    }

    /// Every stored value, in a form that tells NaN, -0.0 and spellings of text apart.
    package var spelledOut: [String] {
      let values: [Any?] = [
        Array(name.utf8), constant, bool, int, int8, int16, int32, int64, uint, uint8, uint16,
        uint32, uint64, double, float, cgFloat, decimal, Array(text.utf8),
        date.timeIntervalSinceReferenceDate, uuid, url.relativeString, url.baseURL, Array(data),
        optional, nested.map { "\($0 as Any)" }, colour, rank, shape, address.street, address.floor,
        address.since.timeIntervalSinceReferenceDate, Array(address.key), address.tags.sorted(),
        list, set.sorted(), table.sorted(by: <), external.map(Array.init), code,
      ]
      return values.map { $0.map { "\($0)" } ?? "nil" }
    }
  }

  @Model package final class Author {
    package var name: String
    @Relationship(deleteRule: .cascade, inverse: \Work.author) package var works: [Work] = []
    package var portrait: Portrait?
    @Relationship(inverse: \Author.pupils) package var teacher: Author?
    package var pupils: [Author]? = []
    package var favourite: Portrait?
    @Relationship(deleteRule: .noAction) package var shelf: [Topic] = []

    init(_ name: String) { self.name = name }
  }

  @Model package final class Work {
    package var name: String
    package var author: Author
    @Relationship(inverse: \Topic.works) package var topics: [Topic] = []

    init(_ name: String, by author: Author) {
      self.name = name
      self.author = author
    }
  }

  @Model package final class Topic {
    package var name: String
    @Relationship(deleteRule: .deny) package var works: [Work] = []

    init(_ name: String) { self.name = name }
  }

  @Model package final class Portrait {
    package var name: String
    @Relationship(inverse: \Author.portrait) package var sitter: Author?

    init(_ name: String) { self.name = name }
  }

  package static var schema: Schema { Schema([Values.self, Author.self]) }

  package static func write(to context: ModelContext, withNul: Bool) throws {
    // One save for each step, so that keys and positions are the same at every run.
    func save(_ models: any PersistentModel...) throws {
      for model in models { context.insert(model) }
      try context.save()
    }
    let values = (0..<3).map { Values(row: $0, withNul: withNul) }
    try save(values[0], values[1], values[2])
    let (ada, ben, cy, gone) = (Author("Ada"), Author("Ben"), Author("Cy"), Author("Gone"))
    let (sea, sky) = (Topic("Sea"), Topic("Sky"))
    let (oil, ink) = (Portrait("Oil"), Portrait("Ink"))
    try save(ada, ben, cy, gone, sea, sky, oil, ink)
    let (first, second) = (Work("First", by: ada), Work("Second", by: ada))
    try save()
    let steps: [() -> Void] = [
      { ada.works = [second, first] }, { ada.pupils = [cy, ben] }, { ben.shelf = [sky, sea] },
      { second.topics = [sky] }, { first.topics = [sky] }, { first.topics.append(sea) },
      { ada.portrait = ink }, { ben.favourite = oil }, { context.delete(gone) },
    ]
    for step in steps {
      step()
      try save()
    }
  }
}
