import Foundation
import QuireCZlib

// DEFLATE without a header.
extension Data {
  /// Nil if zlib has no memory.
  package func deflated() -> Data? {
    processed(limit: .max, quire_deflate_init, { deflate($0, Z_FINISH) }, deflateEnd)
  }

  /// Nil if the data is damaged, or comes to more than `limit` bytes.
  package func inflated(limit: Int) -> Data? {
    processed(limit: limit, quire_inflate_init, { inflate($0, Z_NO_FLUSH) }, inflateEnd)
  }

  private func processed(
    limit: Int, _ begin: (z_streamp) -> Int32, _ step: (z_streamp) -> Int32,
    _ end: (z_streamp) -> Int32
  ) -> Data? {
    var (stream, input, output): (z_stream, Data, Data) = (z_stream(), self, Data())
    var buffer: [UInt8] = [UInt8](repeating: 0, count: 1 << 16)
    // zlib keeps the stream's address.
    return withUnsafeMutablePointer(to: &stream) { stream in
      guard let length = UInt32(exactly: count), begin(stream) == Z_OK else { return nil }
      defer { _ = end(stream) }
      return input.withUnsafeMutableBytes { input in
        stream.pointee.next_in = input.baseAddress?.assumingMemoryBound(to: UInt8.self)
        stream.pointee.avail_in = length
        var code: Int32 = Z_OK
        while code == Z_OK, output.count < limit {
          buffer.withUnsafeMutableBufferPointer { buffer in
            (stream.pointee.next_out, stream.pointee.avail_out) = (
              buffer.baseAddress, UInt32(buffer.count)
            )
            code = step(stream)
            output.append(contentsOf: buffer.dropLast(Int(stream.pointee.avail_out)))
          }
        }
        return code == Z_STREAM_END ? output : nil
      }
    }
  }
}
