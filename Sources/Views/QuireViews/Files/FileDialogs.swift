/// A file chooser that is on show.
@MainActor
package struct FileRequest {
  package enum Purpose: Equatable {
    case open(allowsMany: Bool)
    case save(name: String)
  }

  package let purpose: Purpose
  package let types: [UTType]
  /// Closes the chooser. Without any files, it was cancelled.
  package let answer: @MainActor ([URL]) -> Void
}

/// Modifiers that ask a person for files. None calls `onCompletion` if the person cancels.
extension View {
  public func fileImporter(
    isPresented: Binding<Bool>, allowedContentTypes: [UTType], allowsMultipleSelection: Bool,
    onCompletion: @escaping (Result<[URL], any Error>) -> Void
  ) -> some View {
    choosingFiles(
      to: .open(allowsMany: allowsMultipleSelection), of: allowedContentTypes,
      isPresented: isPresented
    ) {
      onCompletion(.success($0))
    }
  }

  public func fileImporter(
    isPresented: Binding<Bool>, allowedContentTypes: [UTType],
    onCompletion: @escaping (Result<URL, any Error>) -> Void
  ) -> some View {
    choosingFiles(to: .open(allowsMany: false), of: allowedContentTypes, isPresented: isPresented) {
      onCompletion(.success($0[0]))
    }
  }

  @ViewBuilder
  public func fileExporter(
    isPresented: Binding<Bool>, document: (some FileDocument)?, contentType: UTType,
    defaultFilename: String? = nil, onCompletion: @escaping (Result<URL, any Error>) -> Void
  ) -> some View {
    let name: String = contentType.filename(defaultFilename ?? "Untitled")
    choosingFiles(
      to: .save(name: name), of: [contentType],
      isPresented: document == nil ? .constant(false) : isPresented
    ) { urls in
      onCompletion(
        Result {
          try document?.fileWrapper(
            configuration: FileDocumentWriteConfiguration(contentType: contentType)
          )
          .regularFileContents?.write(to: urls[0], options: .atomic)
          return urls[0]
        })
    }
  }

  private func choosingFiles(
    to purpose: FileRequest.Purpose, of types: [UTType], isPresented: Binding<Bool>,
    use: @escaping ([URL]) -> Void
  ) -> some View {
    let request: FileRequest = FileRequest(purpose: purpose, types: types) { urls in
      isPresented.wrappedValue = false
      if !urls.isEmpty { use(urls) }
    }
    return presenting { if isPresented.wrappedValue { ElementView(.files(request)) } }
  }
}

extension UTType {
  func filename(_ name: String) -> String {
    guard let suffix: String = preferredFilenameExtension,
      !extensions.contains(where: { name.hasSuffix(".\($0)") })
    else { return name }
    return "\(name).\(suffix)"
  }
}
