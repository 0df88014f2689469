import Foundation
import QuirePostgres
import QuireSQLite
import QuireStore
import TestSupport
import Testing

/// Random chains of releases share one store. Classes cannot be made at random, so this works on the
/// store's own schemas, and compares each build's reads with a plain table of values.
@Suite struct LineagePropertyTests {
  /// `QUIRE_LINEAGE_SEEDS` asks for a longer run.
  @Test(arguments: Backend.all, [true, false])
  func everyBuildReadsItsOwnValuesOrIsRefused(on backend: Backend, isVersioned: Bool) throws {
    let stated = ProcessInfo.processInfo.environment["QUIRE_LINEAGE_SEEDS"].flatMap { Int($0) }
    for seed in 0..<(stated ?? (backend.isSQLite ? 25 : 4)) {
      var chain = try Chain(seed: seed, backend: backend, isVersioned: isVersioned)
      for _ in 0..<10 { try chain.advance() }
    }
  }
}

private struct Field: Equatable {
  var name: String
  var originalName: String?
  /// Which values it means.
  var identity: Int
  var type: ValueType
  var isOptional: Bool

  /// What a row has until something is written.
  var initial: StoreValue { isOptional ? .null : stored(-1) }

  func stored(_ number: Int) -> StoreValue {
    switch type {
    case .integer: .integer(Int64(number))
    case .real: .real(Double(number))
    default: .text("\(number)")
    }
  }
}

private struct Chain {
  private static let names = ["a", "b", "c", "d", "e"]

  private let source: any StoreSource
  private let isVersioned: Bool
  private var random: SeededGenerator
  private var story: String
  private var releases: [[Field]] = []
  /// The builds that are still running, by release.
  private var running: [Int: any Store] = [:]
  private var rows: [Int64] = []
  /// By identity, then by row.
  private var written: [Int: [Int64: Int]] = [:]
  private var types: [Int: ValueType] = [:]
  /// Removed properties whose names nothing has taken since.
  private var retired: [String: Field] = [:]
  private var counter = 0

  init(seed: Int, backend: Backend, isVersioned: Bool) throws {
    (random, story, self.isVersioned) = (SeededGenerator(seed: seed), "Seed \(seed)", isVersioned)
    var source: any StoreSource = SQLiteSource(
      url: try TestStore().url, allowsSave: true, isPrivate: true)
    #if Postgres
      if !backend.isSQLite { source = PostgresSource(configuration: try .newSchema()) }
    #endif
    self.source = source
    try publish(Self.names.prefix(3).map { makeField($0) })
  }

  // MARK: Releases

  mutating func advance() throws {
    var fields = releases[releases.count - 1]
    if Bool.random(using: &random) {
      for index in fields.indices { fields[index].originalName = nil }
    }
    fields.shuffle(using: &random)
    let free = Self.names.filter { name in !fields.contains { $0.name == name } }
      .randomElement(using: &random)
    let (first, second) = (fields[0], fields[1])
    func rename(_ index: Int, to name: String) {
      (fields[index].originalName, fields[index].name) = (fields[index].name, name)
    }

    switch (Int.random(in: 0..<9, using: &random), free) {
    case (0, let name?):
      var new = makeField(name)
      if let old = retired[name], old.type == new.type { new = old }
      new.originalName = nil
      fields.append(new)
    case (1, _) where fields.count > 2:
      fields.removeFirst()
    case (2, let name?):
      rename(0, to: name)
    case (3, _):
      rename(0, to: second.name)
      rename(1, to: first.name)
    case (4, let name?):
      rename(0, to: second.name)
      rename(1, to: name)
    case (5, let name?):
      rename(0, to: name)
      fields.append(makeField(first.name))
    case (6, _) where first.type == .integer:
      fields[0].type = .real
    case (7, _) where fields.count > 2:
      rename(0, to: second.name)
      fields.remove(at: 1)
    case (8, let name?) where retired[name] == nil:
      return try renameLate(fields, to: name)
    default:
      fields[0].type = first.type == .text ? .integer : .text
      story += "\nrefused \(describe(fields))"
      #expect(throws: StoreError.self, "\(story)") { try open(fields, as: releases.count) }
      return try exercise()
    }
    if isDistinct(fields) { try publish(fields) }
  }

  private mutating func renameLate(_ fields: [Field], to name: String) throws {
    var (old, fields) = (fields[0], fields)
    counter += 1
    (fields[0].name, fields[0].originalName, fields[0].identity) = (name, nil, counter)
    var mended = fields
    mended[0].originalName = old.name
    // Without a version, a name that a property once had still means that property.
    let wasUsed = releases.joined().contains { $0.name == name && $0.identity == old.identity }
    guard isDistinct(fields), isDistinct(mended), isVersioned || !wasUsed else { return }
    try publish(fields)
    let identity = fields[0].identity
    written[identity, default: [:]].merge(written[old.identity] ?? [:]) { later, _ in later }
    for (release, fields) in releases.enumerated() {
      for index in fields.indices where fields[index].identity == old.identity {
        releases[release][index].identity = identity
      }
    }
    old.identity = identity
    try publish(mended)
    retired[old.name] = nil
  }

  /// Nothing can tell a second rename from the first one's annotation, nor, without versions, a
  /// release from an earlier one that is spelled alike.
  private func isDistinct(_ fields: [Field]) -> Bool {
    let repeatsRename = fields.contains { field in
      let last = releases.joined().last { $0.name == field.name }
      return field.originalName != nil && last?.originalName == field.originalName
        && last?.identity != field.identity
    }
    let signature = schema(fields, as: 0).signature
    return !repeatsRename
      && (isVersioned || !releases.contains { schema($0, as: 0).signature == signature })
  }

  private mutating func publish(_ fields: [Field]) throws {
    for old in releases.last ?? [] where !fields.contains(where: { $0.identity == old.identity }) {
      retired[old.name] = old
    }
    for field in fields { (retired[field.name], types[field.identity]) = (nil, field.type) }
    story += "\n\(releases.count): \(describe(fields))"
    releases.append(fields)
    try use(releases.count - 1, restarting: true)
    try exercise()
  }

  private mutating func makeField(_ name: String) -> Field {
    counter += 1
    return Field(
      name: name, identity: counter, type: random.pick([.integer, .text]),
      isOptional: .random(using: &random))
  }

  private func describe(_ fields: [Field]) -> String {
    fields.map { "\($0.name)<\($0.originalName ?? "") #\($0.identity) \($0.type)" }
      .joined(separator: ", ")
  }

  // MARK: Builds

  private func schema(_ fields: [Field], as release: Int) -> StoreSchema {
    let properties = fields.map { field in
      StoreSchema.Property(
        name: field.name, originalName: field.originalName, isOptional: field.isOptional,
        kind: .attribute(field.type), makeDefault: { field.initial })
    }
    return StoreSchema(
      entities: [.init(name: "Thing", properties: properties, indexes: [])],
      version: [isVersioned ? release + 1 : 1, 0, 0], statesVersion: isVersioned)
  }

  private func open(_ fields: [Field], as release: Int) throws -> any Store {
    var request = OpenRequest(schema: schema(fields, as: release), log: StatementLog()) { _, _ in []
    }
    request.notify = { _ in }
    return try source.open(request)
  }

  private mutating func exercise() throws {
    for _ in 0..<3 {
      try use(random.pick(releases.indices), restarting: .random(using: &random))
    }
  }

  /// Reads everything, edits a row and adds one. Only a build with an outdated type may be refused.
  private mutating func use(_ release: Int, restarting: Bool) throws {
    let fields = releases[release]
    story += " [\(release)\(restarting ? " anew" : "")]"
    do {
      let store = try (restarting ? nil : running[release]) ?? open(fields, as: release)
      running[release] = store
      try compare(store, fields)
      try edit(store, fields)
    } catch let error as StoreError {
      try #require(fields.contains { types[$0.identity] != $0.type }, "\(story)\n\(error)")
    }
  }

  private func compare(_ store: any Store, _ fields: [Field]) throws {
    var found: [Int64: [StoreValue]] = [:]
    try store.read { reader in
      try reader.fetch(StoreQuery(entity: 0, keys: rows), properties: Array(fields.indices)) {
        row in
        found[try row.key()] = try zip(1..., fields).map { try row.value(at: $0, as: $1.type) }
      }
    }
    for key in rows {
      let expected = fields.map { written[$0.identity]?[key].map($0.stored) ?? $0.initial }
      try #require(found[key] == expected, "\(story)")
    }
  }

  private mutating func edit(_ store: any Store, _ fields: [Field]) throws {
    let (edited, index, base) = (
      rows.randomElement(using: &random), random.pick(fields.indices), counter
    )
    counter += fields.count + 1
    let key = try store.write { writer in
      let key = try writer.reserveKeys(1, in: 0).runs[0].lowerBound
      let values = fields.enumerated().map { $1.stored(base + $0) }
      try writer.insert(key, in: 0, values: values, positions: fields.map { _ in nil })
      if let edited {
        try writer.update(
          edited, in: 0, properties: [index], values: [fields[index].stored(counter)])
      }
      return key
    }
    rows.append(key)
    for (offset, field) in fields.enumerated() {
      written[field.identity, default: [:]][key] = base + offset
    }
    if let edited { written[fields[index].identity]?[edited] = counter }
  }
}
