import Foundation
import Quire

/// Summaries and bulk updates. The baseline asks for the sum alone, and keeps no history.
@MainActor
struct BulkWorkloads {
  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] {
    let units: Double = Double((0..<rows).reduce(0) { $0 + $1 % 5 })
    let price: Double = Double((0..<rows).reduce(0) { $0 + $1 % 8 }) / 4
    return [
      sum("Sum of an `Int`", is: units, "SELECT sum(units) FROM Purchase") {
        [Double(try $0.summary(of: \Purchase.units).sum)]
      },
      sum(
        "Sum of an `Int`, in 100 groups", is: units,
        "SELECT sum(units), shop FROM Purchase GROUP BY shop"
      ) {
        try $0.summaries(of: \Purchase.units, groupedBy: \.shop).map { Double($1.sum) }
      },
      sum("Sum of a `Double`", is: price, "SELECT sum(price) FROM Purchase") {
        [try $0.summary(of: \Purchase.price).sum]
      },
      sum(
        "Sum of a `Double`, in 100 groups", is: price,
        "SELECT sum(price), shop FROM Purchase GROUP BY shop"
      ) {
        try $0.summaries(of: \Purchase.price, groupedBy: \.shop).map(\.value.sum)
      },
      update(
        "Bulk update: add to every row", "UPDATE Purchase SET price = price + 1", raising: "price",
        by: rows
      ) {
        try $0.update(model: Purchase.self, add: 1, to: \.price)
      },
      update(
        "Bulk update: set one row in five", "UPDATE Purchase SET isPaid = 1 WHERE units = 2",
        raising: "isPaid",
        by: (rows + 2) / 5
      ) {
        try $0.update(
          model: Purchase.self, where: #Predicate { $0.units == 2 }, set: \.isPaid, to: true)
      },
    ]
  }

  private func purchases(_ purpose: String) throws -> URL {
    try scratch.filled("purchases-\(purpose)", Purchase.self) { context in
      for number in 0..<rows { context.insert(Purchase(number)) }
    }
  }

  private func sum(
    _ name: String, is total: Double, _ sql: String,
    _ sums: @escaping (ModelContext) throws -> [Double]
  ) -> Workload {
    Workload(name: name, target: .ratio(1.3)) {
      let context: ModelContext = try ModelContext(purchases("sum"), Purchase.self)
      return try timed({ try sums(context) }, isRight: { $0.reduce(0, +) == total })
    } reference: {
      let database: RawDatabase = try RawDatabase(purchases("sum"))
      return try timed(
        { try database.prepare(sql).rows { $0.real(0) } }, isRight: { $0.reduce(0, +) == total })
    }
  }

  private func update(
    _ name: String, _ sql: String, raising column: String, by rise: Int,
    _ update: @escaping (ModelContext) throws -> Void
  ) -> Workload {
    func measure(_ prepare: (URL) throws -> () throws -> Void) throws -> Double {
      let url: URL = try purchases("update")
      func total() throws -> Int {
        try RawDatabase(url).integer("SELECT sum(\(column)) FROM Purchase")
      }
      try RawDatabase(url).execute("UPDATE Purchase SET isPaid = 0 WHERE isPaid")
      let before: Int = try total()
      return try timed(prepare(url)) { try total() == before + rise }
    }
    return Workload(name: name, target: .ratio(1.4)) {
      try measure { url in
        let context: ModelContext = try ModelContext(url, Purchase.self)
        return { try update(context) }
      }
    } reference: {
      try measure { url in
        let database: RawDatabase = try RawDatabase(url)
        return { try database.execute(sql) }
      }
    }
  }
}
