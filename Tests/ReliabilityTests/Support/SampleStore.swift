import Foundation
import Quire
import QuirePostgres
import QuireStore
import StoreWorker
import TestSupport
import Testing

/// A store for `FormatSample`, which a test can also look into as another program would.
protocol SampleStore {
  /// Fills the empty store from a committed fixture, named without its extension.
  func restore(from fixture: URL) throws
  func open(allowsSave: Bool) throws -> ModelContainer
  /// Opens it for saving, without leave to migrate where the database has that choice.
  func openWithoutMigrating() throws -> ModelContainer?
  func identifier() throws -> String
  func format() throws -> String
  /// Everything that is stored.
  func snapshot() throws -> Data
  /// What two stores of the same models share: all but the identifier, the format and the records of
  /// saves and builds.
  func contents() throws -> [String]
}

extension Backend {
  func emptyStore() throws -> any SampleStore {
    #if Postgres
      if !isSQLite { return try PostgresSample() }
    #endif
    return SQLiteSample(store: try TestStore())
  }

  /// A copy of the committed store of a format.
  func sample(format: Int) throws -> any SampleStore {
    let store = try emptyStore()
    try store.restore(
      from: URL(filePath: #filePath).appending(path: "../../Fixtures/format-\(format)").standardized
    )
    return store
  }
}

private struct SQLiteSample: SampleStore {
  let store: TestStore

  func restore(from fixture: URL) throws {
    try Data(contentsOf: fixture.appendingPathExtension("store")).write(to: store.url)
  }

  func open(allowsSave: Bool) throws -> ModelContainer {
    try store.open(FormatSample.schema, allowsSave: allowsSave)
  }

  func openWithoutMigrating() -> ModelContainer? { nil }

  func identifier() throws -> String {
    try sql("SELECT identifier FROM quire_store", on: store.url)[0]
  }

  func format() throws -> String { try sql("SELECT format FROM quire_store", on: store.url)[0] }

  func snapshot() throws -> Data { try Data(contentsOf: store.url) }

  func contents() throws -> [String] {
    let tables = try sql(
      """
      SELECT name FROM sqlite_master WHERE type = 'table' \
      AND name NOT IN ('quire_store', 'quire_changes') ORDER BY name
      """, on: store.url)
    let queries = try tables.map { table in
      let columns = try sql("SELECT name FROM pragma_table_info('\(table)')", on: store.url)
      let row = columns.map { "typeof(\"\($0)\") || hex(\"\($0)\")" }.joined(separator: " || ")
      return "SELECT \(row) FROM \"\(table)\" ORDER BY 1"
    }
    let header = [
      "SELECT sql FROM sqlite_master ORDER BY name",
      "SELECT json_remove(catalog, '$.lineage') FROM quire_store",
    ]
    return try (header + queries).flatMap { try sql($0, on: store.url) }
  }
}

#if Postgres
  /// It has a database of its own, since the dump names its schema.
  private struct PostgresSample: SampleStore {
    private var url: String

    init() throws {
      url = try TestCluster.url
      let name = UUID().uuidString
      try query("CREATE DATABASE \"\(name)\"")
      url = try #require(URL(string: name, relativeTo: URL(string: url))).absoluteString
    }

    func restore(from fixture: URL) throws {
      try psql("--file", fixture.appendingPathExtension("sql").path)
    }

    func open(allowsSave: Bool) throws -> ModelContainer {
      let configuration = PostgresConfiguration(
        url: url, schemaName: "format_1", allowsSave: allowsSave)
      return try ModelContainer(for: FormatSample.schema, configurations: configuration)
    }

    func openWithoutMigrating() throws -> ModelContainer? {
      var configuration = PostgresConfiguration(url: url, schemaName: "format_1")
      configuration.migrates = false
      return try ModelContainer(for: FormatSample.schema, configurations: configuration)
    }

    func identifier() throws -> String { try query("SELECT identifier FROM format_1.quire_store") }

    func format() throws -> String { try query("SELECT format FROM format_1.quire_store") }

    func snapshot() throws -> Data { Data(try dump().joined().utf8) }

    func contents() throws -> [String] {
      // The last is the sequence that counts commits.
      let varying = "store|changes|receipts|counter_\("commit order".stableHash)"
      let paragraphs = try dump(["--exclude-table-data", "format_1.quire_(\(varying))"])
      // As bytes, since Swift takes two spellings of a text to be equal.
      return try
        (paragraphs + [query("SELECT catalog::jsonb - 'lineage' FROM format_1.quire_store")]).map {
          $0.unicodeScalars.map { $0.escaped(asASCII: true) }.joined()
        }
    }

    /// The paragraphs of a dump, with each table's rows sorted.
    private func dump(_ options: [String] = []) throws -> [String] {
      try run("pg_dump", options).components(separatedBy: "\n\n")
        // These hold a random key.
        .filter { !$0.contains(#/\\(un)?restrict /#) }
        .map {
          $0.hasPrefix("COPY") ? $0.split(separator: "\n").sorted().joined(separator: "\n") : $0
        }
    }

    @discardableResult
    private func query(_ sql: String) throws -> String { try psql("--command", sql) }

    @discardableResult
    private func psql(_ arguments: String...) throws -> String {
      let options = ["--no-psqlrc", "--no-align", "--tuples-only", "--set", "ON_ERROR_STOP=1"]
      return try run("psql", options + arguments).trimmingCharacters(in: .newlines)
    }

    private func run(_ program: String, _ arguments: [String]) throws -> String {
      let (process, pipe) = (Process(), Pipe())
      process.executableURL = URL(filePath: "/usr/bin/env")
      process.arguments = ["PGCLIENTENCODING=UTF8", program, "--dbname", url] + arguments
      process.standardOutput = pipe
      try process.run()
      let output = try pipe.fileHandleForReading.readToEnd() ?? Data()
      process.waitUntilExit()
      try #require(process.terminationStatus == 0, "\(program) failed")
      return String(decoding: output, as: UTF8.self)
    }
  }
#endif
