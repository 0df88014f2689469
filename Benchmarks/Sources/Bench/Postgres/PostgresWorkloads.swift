#if Postgres
  import Foundation
  import QuirePostgres
  import SwiftData

  /// Rows on the throwaway cluster of `Scripts/with-postgres`. Quire creates the tables of both sides.
  @MainActor
  struct PostgresWorkloads {
    private let url: String
    private let sources: [ReviewRow]

    init(rows: Int) throws {
      let url: String? = ProcessInfo.processInfo.environment["QUIRE_TEST_POSTGRES"]
      try require(url != nil)
      self.url = url ?? ""
      sources = (0..<rows).map { ReviewRow($0) }
    }

    var all: [Workload] {
      [
        Workload(
          name: "PostgreSQL: create, insert and save", target: .ratio(2), subject: insert,
          reference: rawInsert),
        Workload(
          name: "PostgreSQL: fetch all", target: .ratio(2),
          subject: { try fetch(FetchDescriptor(), count: sources.count) },
          reference: { try rawFetch("ORDER BY quire_id", count: sources.count) }),
        Workload(
          name: "PostgreSQL: change one property of every model and save", target: .ratio(2),
          subject: update, reference: rawUpdate),
        Workload(
          name: "PostgreSQL: first 50 in Finder order", target: .none,
          subject: {
            var descriptor: FetchDescriptor<Review> = .init(sortBy: [SortDescriptor(\.title)])
            descriptor.fetchLimit = 50
            return try fetch(descriptor, count: 50)
          },
          reference: { try rawFetch("ORDER BY title COLLATE quire_finder LIMIT 50", count: 50) }),
        Workload(
          name: "PostgreSQL: localizedStandardContains", target: .none,
          subject: {
            try fetch(
              FetchDescriptor(
                predicate: #Predicate { $0.title.localizedStandardContains("ME 79") }),
              count: matchCount)
          },
          reference: { try rawFetch("WHERE title ILIKE '%ME 79%'", count: matchCount) }),
      ] + WriterWorkloads(url: url, rows: sources.count).all
    }

    private var matchCount: Int { sources.count { $0.title.contains("me 79") } }

    /// A new store, and a way to it for each side.
    private func store(filled: Bool) throws -> (ModelContext, RawConnection) {
      let raw: RawConnection = try RawConnection(url: url, schema: "bench")
      try raw.execute("SET client_min_messages = error; DROP SCHEMA IF EXISTS bench CASCADE")
      let context: ModelContext = ModelContext(
        try ModelContainer(
          for: Review.self, configurations: PostgresConfiguration(url: url, schemaName: "bench")))
      context.autosaveEnabled = false
      if filled {
        try RawConnection(url: url, schema: "bench").insert(sources)
        try raw.execute(#"VACUUM ANALYZE "Review""#)
      }
      return (context, raw)
    }

    private func timedWrite(
      filled: Bool, _ prepare: (ModelContext, RawConnection) throws -> () throws -> Any
    ) throws -> Double {
      let (context, raw): (ModelContext, RawConnection) = try store(filled: filled)
      let total: Int = sources.reduce(0) { $0 + $1.rating + (filled ? 1 : 0) }
      return try timed(prepare(context, raw)) { _ in
        try raw.integer(#"SELECT sum(rating)::bigint FROM "Review""#) == total
      }
    }

    private func insert() throws -> Double {
      try timedWrite(filled: false) { context, _ in
        {
          let reviews: [Review] = sources.map(Review.init)
          for review in reviews { context.insert(review) }
          try context.save()
          return reviews
        }
      }
    }

    private func rawInsert() throws -> Double {
      try timedWrite(filled: false) { _, raw in
        {
          let reviews: [ReviewRow] = sources.map {
            ReviewRow(
              title: $0.title, author: $0.author, rating: $0.rating, text: $0.text, date: $0.date)
          }
          try raw.insert(reviews)
          return reviews
        }
      }
    }

    private func update() throws -> Double {
      try timedWrite(filled: true) { context, _ in
        let reviews: [Review] = try context.fetch(FetchDescriptor())
        return {
          for review in reviews { review.rating += 1 }
          return try context.save()
        }
      }
    }

    private func rawUpdate() throws -> Double {
      try timedWrite(filled: true) { _, raw in
        var reviews: [ReviewRow] = try raw.reviews()
        return {
          for index in reviews.indices { reviews[index].rating += 1 }
          return try raw.updateRatings(reviews)
        }
      }
    }

    private func fetch(_ descriptor: FetchDescriptor<Review>, count: Int) throws -> Double {
      let context: ModelContext = try store(filled: true).0
      return try timed({ try context.fetch(descriptor) }, isRight: { $0.count == count })
    }

    private func rawFetch(_ rest: String, count: Int) throws -> Double {
      let raw: RawConnection = try store(filled: true).1
      return try timed({ try raw.reviews(rest) }, isRight: { $0.count == count })
    }
  }
#endif
