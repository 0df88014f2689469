import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

@Model private final class Album {
  var title = ""
  @Attribute(.externalStorage) var cover = Data()
  @Relationship(inverse: \Photo.album) var photos: [Photo] = []
  var owner: Owner?

  init() {}
}

@Model private final class Photo {
  var name = ""
  var album: Album?

  init(_ name: String) { self.name = name }
}

@Model private final class Owner {
  var name = "owner"

  init() {}
}

extension Reliability {
  /// A getter cannot throw, so it returns an empty value. That must never replace the stored one.
  @Suite struct LoadFailures {
    private let store: TestStore
    private let disk: Disk
    private let context: ModelContext
    private let album: Album
    private let failures = Collector<any Error>()
    private let cover = Data(repeating: 7, count: 50_000)

    init() throws {
      store = try TestStore()
      disk = Disk(folder: store.folder)
      do {
        let album = Album()
        (album.photos, album.owner, album.cover) = ([Photo("a"), Photo("b")], Owner(), cover)
        try store.context(Album.self).store(album)
      }
      context = try store.context(Album.self)
      context.container.onLoadFailure = failures.append
      album = try context.all(Album.self)[0]
    }

    @Test(arguments: [false, true])
    func anAdditionKeepsTheMembersThatFailedToLoad(faultPersists: Bool) throws {
      try withFailingReads(persisting: faultPersists) { album.photos.append(Photo("c")) }
      #expect(try saved().photos.map(\.name) == ["a", "b", "c"])
      #expect(album.photos.map(\.name) == ["a", "b", "c"])
    }

    @Test(arguments: [false, true])
    func writingBackAnEmptyListRemovesNothing(faultPersists: Bool) throws {
      try withFailingReads(persisting: faultPersists) { album.photos.sort { $0.name > $1.name } }
      #expect(try saved().photos.map(\.name) == ["a", "b"])
    }

    @Test(arguments: [false, true])
    func writingBackNilKeepsTheTarget(faultPersists: Bool) throws {
      try withFailingReads(persisting: faultPersists) {
        let owner = album.owner
        #expect(owner == nil)
        album.owner = owner
      }
      #expect(try saved().owner?.name == "owner")
    }

    @Test(arguments: [false, true])
    func aValueThatFailedToLoadIsNotReplacedByAnEditOfIt(faultPersists: Bool) throws {
      try withFailingReads(persisting: faultPersists) { album.cover.append(1) }
      #expect(try saved().cover == cover)
    }

    @Test func editsWorkAgainAfterASuccessfulRead() throws {
      try withFailingReads(persisting: true) { _ = (album.photos, album.owner, album.cover) }
      #expect(album.owner != nil)
      album.photos.removeFirst()
      album.cover.append(1)
      album.owner = nil
      let saved = try saved()
      #expect(saved.photos.map(\.name) == ["b"] && saved.owner == nil && saved.cover == cover + [1])
    }

    private func withFailingReads(persisting: Bool, _ body: () -> Void) throws {
      let fault = Disk.Fault(operation: .read, persists: persisting)
      try #require(disk.injecting(fault, atCall: 1, body) != nil)
      expectFault(failures.values.first, [.inputOutput], at: store.url)
    }

    private func saved() throws -> Album {
      album.title = "edited"
      try context.save()
      return try store.context(Album.self).all(Album.self)[0]
    }
  }
}
