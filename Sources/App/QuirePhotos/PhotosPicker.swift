/// A picture or a video that a person has chosen.
public struct PhotosPickerItem: Hashable, Sendable {
  let file: URL

  public var itemIdentifier: String? { file.path }

  public var supportedContentTypes: [UTType] {
    UTType(filenameExtension: file.pathExtension).map { [$0] } ?? []
  }

  /// Nil if the type reads no such file.
  public nonisolated(nonsending) func loadTransferable<Value: Transferable>(type: Value.Type)
    async throws -> Value?
  {
    try await TransferItem(file).load(type)
  }

  @discardableResult
  public func loadTransferable<Value: Transferable>(
    type: Value.Type, completionHandler: @escaping (Result<Value?, any Error>) -> Void
  ) -> Progress {
    let progress: Progress = Progress(totalUnitCount: 1)
    nonisolated(unsafe) let load: nonisolated(nonsending) () async -> Void = {
      do { completionHandler(.success(try await loadTransferable(type: type))) } catch {
        completionHandler(.failure(error))
      }
    }
    Task { @MainActor in
      await load()
      progress.completedUnitCount = 1
    }
    return progress
  }

  /// How a picture may be converted. On Linux it never is.
  public enum EncodingDisambiguationPolicy: Sendable { case automatic, current, compatible }
}

/// The kinds of file that a picker offers.
public struct PHPickerFilter: Hashable, Sendable {
  public static let images: Self = Self(types: [.image])
  public static let videos: Self = Self(types: [.movie])
  // A folder does not tell these from other pictures.
  public static let screenshots: Self = .images
  public static let livePhotos: Self = .images
  public static let panoramas: Self = .images

  let types: Set<UTType>

  public static func any(of filters: [Self]) -> Self { Self(types: Set(filters.flatMap(\.types))) }

  public static func all(of filters: [Self]) -> Self {
    Self(types: filters.reduce([.image, .movie]) { $0.intersection($1.types) })
  }

  /// Only videos can be left out.
  public static func not(_ filter: Self) -> Self {
    filter == .videos ? .images : .any(of: [.images, .videos])
  }
}

/// Stands for the person's files.
public final class PHPhotoLibrary: Sendable {
  public static func shared() -> PHPhotoLibrary { PHPhotoLibrary() }
}

/// How several items are chosen. A file chooser has one way.
public enum PhotosPickerSelectionBehavior: Sendable {
  case `default`, ordered, continuous, continuousAndOrdered
}

/// A button that opens a file chooser for pictures.
public struct PhotosPicker<Label: View>: View {
  public typealias Encoding = PhotosPickerItem.EncodingDisambiguationPolicy

  private let selection: Binding<[PhotosPickerItem]>
  private let limit: Int?
  private let filter: PHPickerFilter?
  private let label: Label
  @State private var isPresented: Bool = false

  public init(
    selection: Binding<[PhotosPickerItem]>, maxSelectionCount: Int? = nil,
    selectionBehavior: PhotosPickerSelectionBehavior = .default,
    matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: Encoding = .automatic, photoLibrary: PHPhotoLibrary? = nil,
    @ViewBuilder label: () -> Label
  ) {
    (self.selection, limit, self.filter, self.label) = (
      selection, maxSelectionCount, filter, label()
    )
  }

  public init(
    selection: Binding<PhotosPickerItem?>, matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: Encoding = .automatic, photoLibrary: PHPhotoLibrary? = nil,
    @ViewBuilder label: () -> Label
  ) {
    self.init(selection: selection.asArray, maxSelectionCount: 1, matching: filter, label: label)
  }

  public var body: some View {
    Button(action: { isPresented = true }, label: { label })
      .photosPicker(
        isPresented: $isPresented, selection: selection, maxSelectionCount: limit, matching: filter)
  }
}

extension PhotosPicker where Label == Text {
  public init(
    _ title: LocalizedStringKey, selection: Binding<PhotosPickerItem?>,
    matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: Encoding = .automatic, photoLibrary: PHPhotoLibrary? = nil
  ) {
    self.init(selection: selection, matching: filter) { Text(title) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<PhotosPickerItem?>,
    matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: Encoding = .automatic, photoLibrary: PHPhotoLibrary? = nil
  ) {
    self.init(selection: selection, matching: filter) { Text(title) }
  }

  public init(
    _ title: LocalizedStringKey, selection: Binding<[PhotosPickerItem]>,
    maxSelectionCount: Int? = nil,
    selectionBehavior: PhotosPickerSelectionBehavior = .default,
    matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: Encoding = .automatic, photoLibrary: PHPhotoLibrary? = nil
  ) {
    self.init(selection: selection, maxSelectionCount: maxSelectionCount, matching: filter) {
      Text(title)
    }
  }
}

extension View {
  /// Shows a file chooser for pictures. Files beyond `maxSelectionCount` are left out.
  public func photosPicker(
    isPresented: Binding<Bool>, selection: Binding<[PhotosPickerItem]>,
    maxSelectionCount: Int? = nil,
    selectionBehavior: PhotosPickerSelectionBehavior = .default,
    matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: PhotosPickerItem.EncodingDisambiguationPolicy = .automatic,
    photoLibrary: PHPhotoLibrary? = nil
  ) -> some View {
    fileImporter(
      isPresented: isPresented, allowedContentTypes: Array(filter?.types ?? [.image, .movie]),
      allowsMultipleSelection: maxSelectionCount != 1
    ) { result in
      guard case .success(let files) = result else { return }
      selection.wrappedValue = files.prefix(maxSelectionCount.flatMap { $0 > 0 ? $0 : nil } ?? .max)
        .map(PhotosPickerItem.init)
    }
  }

  /// Shows a file chooser for one picture.
  public func photosPicker(
    isPresented: Binding<Bool>, selection: Binding<PhotosPickerItem?>,
    matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: PhotosPickerItem.EncodingDisambiguationPolicy = .automatic,
    photoLibrary: PHPhotoLibrary? = nil
  ) -> some View {
    photosPicker(
      isPresented: isPresented, selection: selection.asArray, maxSelectionCount: 1, matching: filter
    )
  }
}

extension Binding<PhotosPickerItem?> {
  fileprivate var asArray: Binding<[PhotosPickerItem]> {
    Binding<[PhotosPickerItem]>(
      get: { wrappedValue.map { [$0] } ?? [] }, set: { wrappedValue = $0.first })
  }
}
