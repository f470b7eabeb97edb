#pragma once

/// The calling convention of OpenVR's function tables. It differs from the usual one only on 32-bit Windows.
#ifdef _WIN32
#define VERGENCE_OPENVR_CALL __stdcall
#else
#define VERGENCE_OPENVR_CALL
#endif
