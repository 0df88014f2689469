@_exported import Foundation
@_exported import Observation
@_exported import QuireFoundation

@_exported import protocol QuireCombine.ObservableObject
@_exported import struct QuireCombine.Published
