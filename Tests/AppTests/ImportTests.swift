import Charts
import OSLog
import PhotosUI
import UIKit
import UserNotifications
import os.log
