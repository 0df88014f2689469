// The plug-in imports this module into every file of an app. It has what needs no import of its own on Apple platforms.
@_exported import Foundation
@_exported import Observation
@_exported import QuireFoundation
@_exported import QuireKit

@_exported import protocol QuireCombine.ObservableObject
@_exported import struct QuireCombine.Published
