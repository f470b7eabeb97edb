#pragma once

namespace vergence::detail {

/// The key that WM_KEYDOWN or WM_KEYUP tells of, or `key::none`. `scan_code` has 0x100 added for an extended key.
int key_of_scan_code(unsigned scan_code);

}  // namespace vergence::detail
