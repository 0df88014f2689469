import Quire
import QuireTesting
import SwiftDataWritable
import SwiftUI

@Model private final class Track {
  #Index<Track>([\.rank], [\.number])
  var title: String
  var side: String
  var isLiked: Bool
  /// Spaced keys, with an index and without.
  var rank: Int
  var weight: Double
  /// Dense keys.
  var number: Int

  init(_ title: String, side: String = "Side 0", number: Int, isLiked: Bool = true) {
    (self.title, self.side, self.number, self.isLiked) = (title, side, number, isLiked)
    (rank, weight) = (number << 40, Double(-number * 1024))
  }
}

/// A list with a button that adds a row at `insertion`, or else appends one.
private struct Tracks<Companion: ReorderableCompanion<[Track]>>: View
where Companion.Failure == Never {
  let tracks: Companion
  let insertion: Int?

  var body: some View {
    List {
      ForEach(tracks.value) { Text($0.title) }
        .onMove(perform: tracks.move).onDelete(perform: tracks.delete)
    }
    Button("Add") {
      // The lists share a store, so the keys that this one does not set should not tie.
      let track: Track = Track("New \(tracks.value.count)", number: tracks.value.count * 2)
      if let insertion { tracks.insert(track, at: insertion) } else { tracks.append(track) }
    }
  }
}

private struct Ranked: View {
  @Writable(mutableBy: \Track.rank, keys: .spaced) @Query(sort: \Track.rank)
  private var tracks: [Track]
  var insertion: Int?

  var body: some View { Tracks(tracks: $tracks, insertion: insertion) }
}

private struct Liked: View {
  @Writable(atomic: true, mutableBy: \Track.rank, keys: .spaced)
  @Query(filter: #Predicate<Track> { $0.isLiked }, sort: \Track.rank) private var tracks: [Track]
  var insertion: Int?

  var body: some View { Tracks(tracks: $tracks, insertion: insertion) }
}

private struct Weighted: View {
  @Writable(autosave: true, mutableBy: \Track.weight, keys: .spaced)
  @Query(sort: \Track.weight, order: .reverse) private var tracks: [Track]
  var insertion: Int?

  var body: some View { Tracks(tracks: $tracks, insertion: insertion) }
}

private struct Numbered: View {
  @Writable(autosave: true, mutableBy: \Track.number) @Query(sort: \Track.number)
  private var tracks: [Track]
  var insertion: Int?

  var body: some View { Tracks(tracks: $tracks, insertion: insertion) }
}

private struct Sides: View {
  @Writable(mutableBy: \Track.rank, keys: .spaced) @Query(sort: \Track.rank, sectionBy: \.side)
  private var tracks: SectionedResults<Track, String>

  var body: some View {
    List {
      ForEach(tracks) { side in
        Section { ForEach(side) { Text($0.title) }.onMove(perform: $tracks.showing(side).move) }
      }
    }
  }
}

/// A change to a long list until it is redrawn, against the first load of the same list.
@MainActor
struct OrderingWorkloads {
  private enum Change {
    case move(from: Int, to: Int)
    /// A tap on "Add", whose row must come at this offset, or else last.
    case add(at: Int?)
    case delete(at: Int)
  }

  let scratch: Scratch
  let rows: Int

  var all: [Workload] {
    let (middle, far): (Int, Int) = (rows / 2, rows * 4 / 5)
    return [
      workload("a far move, spaced", Ranked(), .move(from: far, to: 5)),
      workload("an append, spaced", Ranked(), .add(at: nil)),
      workload("an insert, spaced, filtered, atomic", Liked(insertion: middle), .add(at: middle)),
      workload(
        "a near move, spaced `Double`, reversed, no index, saved", Weighted(),
        .move(from: middle + 3, to: middle)),
      workload("a short move, compact, saved", Numbered(), .move(from: middle + 9, to: middle)),
      workload("an insert at the top, compact, saved", Numbered(insertion: 0), .add(at: 0)),
      workload("a delete", Ranked(), .delete(at: middle)),
      workload(
        "the first far move after the load", Ranked(), .move(from: far, to: 5), count: 1,
        target: .none),
      workload(
        "a move in one of ten sections", Sides(), .move(from: 30, to: 5), count: 1, target: .none),
    ]
  }

  /// Each run loads a screen, and takes the mean of its first `count` changes.
  private func workload(
    _ name: String, _ view: some View, _ change: Change, count: Int = 10,
    target: Workload.Target = .ratio(0.05)
  ) -> Workload {
    var loaded: (screen: TestScreen, context: ModelContext)?
    return Workload(
      name: "Ordering: \(name), against the first load", target: target,
      subject: {
        defer { loaded = nil }
        guard let loaded else { throw WrongResult(file: #fileID, line: #line) }
        return try (0..<count).map { _ in try time(change, on: loaded.screen, in: loaded.context) }
          .reduce(0, +) / Double(count)
      },
      reference: {
        let context: ModelContext = try ModelContext(store(), Track.self)
        return try timed {
          let screen: TestScreen = TestScreen(view.modelContext(context))
          loaded = (screen, context)
          return screen.texts
        } isRight: {
          $0.count >= 50
        }
      })
  }

  private func time(_ change: Change, on screen: TestScreen, in context: ModelContext) throws
    -> Double
  {
    /// Scrolls to a row, which is then the first on show.
    func title(at offset: Int) throws -> String {
      try screen.scroll(toRow: offset)
      return screen.texts[0]
    }
    func redrawing(_ action: () throws -> Void, isRight: ([String]) -> Bool) throws -> Double {
      try timed {
        try action()
        return screen.texts
      } isRight: {
        isRight($0)
      }
    }
    switch change {
    case .move(let source, let destination):
      let moved: String = try title(at: source)
      try screen.scroll(toRow: destination)
      return try redrawing {
        try screen.moveRows([source], to: destination)
      } isRight: {
        $0[0] == moved
      }
    case .add(let offset):
      let count: Int = try context.fetchCount(FetchDescriptor<Track>())
      try screen.scroll(toRow: offset ?? count - 1)
      let before: [String] = screen.texts
      return try redrawing {
        try screen.tap("Add")
      } isRight: {
        let title: String = offset == nil ? $0[$0.count - 2] : $0[0]
        return title.hasPrefix("New") && !before.contains(title)
      }
    case .delete(let offset):
      let next: String = try title(at: offset + 1)
      try screen.scroll(toRow: offset)
      return try redrawing {
        try screen.deleteRows([offset])
      } isRight: {
        $0[0] == next
      }
    }
  }

  private func store() throws -> URL {
    try scratch.filled("tracks-\(rows)", Track.self) { context in
      for number in 0..<rows {
        let side: String = "Side \(number * 10 / rows)"
        context.insert(
          Track("Track \(number)", side: side, number: number, isLiked: number % 10 != 9))
      }
    }
  }
}
