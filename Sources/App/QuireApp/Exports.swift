// The plug-in imports this module into every file of an app. It has what needs no import of its own on Apple platforms.
@_exported import Foundation
@_exported import FoundationNetworking
@_exported import FoundationXML
@_exported import Observation
@_exported import QuireFoundation
@_exported import QuireKit

@_exported import protocol QuireCombine.ObservableObject
@_exported import struct QuireCombine.Published
// Naming these lets them take the place of the structs that `import SwiftUI` has under the same names.
@_exported import class QuireKit.NSColor
@_exported import class QuireKit.UIColor
