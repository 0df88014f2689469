@_exported import Foundation
@_exported import Observation
@_exported import QuireFoundation

// Apple's Foundation brings these two. The rest of Combine, such as `Publisher`, would take names
// that programs give to their own types.
@_exported import protocol QuireCombine.ObservableObject
@_exported import struct QuireCombine.Published
