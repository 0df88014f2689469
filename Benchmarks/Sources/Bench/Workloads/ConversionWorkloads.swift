import Foundation
import SwiftData

/// Opening a store in the layout of Apple's SwiftData.
@MainActor
struct ConversionWorkloads {
  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] {
    [
      Workload(
        name: "Convert Apple's store, against inserting", target: .ratio(3), subject: convert,
        reference: RowWorkloads(scratch, rows: rows).insertingAlone.subject),
      Workload(
        name: "Convert Apple's store, peak memory: \(rows * 10) against \(rows)",
        target: .ratio(1.5), unit: .bytes, isLarge: true,
        subject: {
          try MemoryWorkloads.peak(of: "--enumerate", on: appleStore(rows * 10), count: rows * 10)
        },
        reference: {
          try MemoryWorkloads.peak(of: "--enumerate", on: appleStore(rows), count: rows)
        }),
    ]
  }

  private func convert() throws -> Double {
    let url: URL = try appleStore(rows)
    return try timed {
      try ModelContext(url, Review.self)
    } isRight: {
      try $0.fetchCount(FetchDescriptor<Review>()) == rows
    }
  }

  private func appleStore(_ count: Int) throws -> URL {
    let source: URL = try scratch.reviews(count)
    let url: URL = try scratch.empty(Review.self).appendingPathExtension("apple")
    try Data().write(to: url)
    let types: [String: Int] = [
      "id": 1100, "title": 700, "author": 700, "rating": 300, "text": 700, "date": 900,
    ]
    let properties: [String: [String: Int]] = types.mapValues { ["NSAttributeType": $0] }
    let model: Data = try PropertyListSerialization.data(
      fromPropertyList: ["NSEntities": ["Review": ["NSProperties": properties]]], format: .binary,
      options: 0)
    // One block, which DEFLATE allows to be stored as it is.
    let length: UInt16 = UInt16(model.count)
    let header: [UInt8] = [1] + [length, ~length].map(\.littleEndian).withUnsafeBytes(Array.init)
    let hex: (Data) -> String = { $0.map { String(format: "%02x", $0) }.joined() }
    try RawDatabase(url).execute(
      """
      PRAGMA journal_mode = WAL; ATTACH '\(source.path)' AS source;
      CREATE TABLE Z_PRIMARYKEY AS SELECT 1 Z_ENT, 'Review' Z_NAME, 0 Z_SUPER, \(count) Z_MAX;
      CREATE TABLE Z_METADATA AS SELECT '\(UUID())' Z_UUID, x'\(hex(model))' Z_PLIST;
      CREATE TABLE Z_MODELCACHE AS SELECT x'\(hex(header + model))' Z_CONTENT;
      CREATE TABLE ZREVIEW (Z_PK INTEGER PRIMARY KEY, ZID, ZTITLE, ZAUTHOR, ZRATING, ZTEXT, ZDATE);
      INSERT INTO ZREVIEW SELECT quire_id, id, title, author, rating, text, date FROM source.Review
      """)
    return url
  }
}
