#if GTK
  import QuireCAdwaita
  import QuireViews

  /// What a call of GLib's has failed with.
  struct GLibError: LocalizedError, CustomStringConvertible {
    let description: String

    var errorDescription: String? { description }
  }

  /// Makes one of GIO's asynchronous calls.
  ///
  /// - Parameters:
  ///   - start: Passes the callback and its data on.
  ///   - finish: Gets the result, and where to put an error.
  @MainActor
  func asyncCall<Value: Sendable>(
    _ start: (GAsyncReadyCallback, gpointer) -> Void,
    finish:
      @escaping @MainActor (OpaquePointer?, UnsafeMutablePointer<UnsafeMutablePointer<GError>?>) ->
      Value
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      let resume: (OpaquePointer?) -> Void = { result in
        var error: UnsafeMutablePointer<GError>?
        let value: Value = finish(result, &error)
        guard let error else { return continuation.resume(returning: value) }
        continuation.resume(
          throwing: GLibError(description: String(cString: error.pointee.message)))
        g_error_free(error)
      }
      start(callOnce, Boxed.retain(resume))
    }
  }

  /// GIO's callback for a boxed closure that takes the result.
  func callOnce(_: UnsafeMutablePointer<GObject>?, result: OpaquePointer?, box: gpointer?) {
    let finish: (OpaquePointer?) -> Void = Boxed.value(at: box)
    Boxed.release(box)
    finish(result)
  }

  extension Object {
    /// Writes all of an input stream to this output stream.
    func fill(from source: Object, closing: Bool) async throws {
      let flags: GOutputStreamSpliceFlags = GOutputStreamSpliceFlags(
        rawValue: G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE.rawValue
          | (closing ? G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET.rawValue : 0))
      _ = try await asyncCall {
        g_output_stream_splice_async(self(), source(), flags, G_PRIORITY_DEFAULT, nil, $0, $1)
      } finish: {
        g_output_stream_splice_finish(self(), $0, $1)
      }
    }
  }
#endif
