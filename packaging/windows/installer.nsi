; Installs for the current user, with no administrator's rights. nsis.py defines the ${NAMES}.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Lanescope"
OutFile "${OUTPUT}"
BrandingText "Lanescope ${VERSION}"

!include MUI2.nsh
!include LogicLib.nsh
!include WinMessages.nsh

!define GUI "lanescope-gui.exe"
!define OPEN '"$INSTDIR\${GUI}" "%1"'
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lanescope"

InstallDir "$LOCALAPPDATA\Programs\Lanescope"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "Lanescope"
VIAddVersionKey /LANG=0 "FileDescription" "Lanescope Setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" ""

!define MUI_ICON "${ASSETS}\lanescope.ico"
!define MUI_UNICON "${ASSETS}\lanescope.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${GUI}"
!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireOwnFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; The one that matches the system's is used.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString OpenWith ${LANG_ENGLISH} "Open with Lanescope"
LangString OpenWith ${LANG_SIMPCHINESE} "用 Lanescope 打开"
LangString Running ${LANG_ENGLISH} "Lanescope is running. Close it, then try again."
LangString Running ${LANG_SIMPCHINESE} "Lanescope 正在运行。请先关闭它，然后重试。"
LangString DataStays ${LANG_ENGLISH} "Lanescope will be removed. Your settings, saved views and profiles stay."
LangString DataStays ${LANG_SIMPCHINESE} "即将卸载 Lanescope。你的设置、已保存的视图和性能数据都会保留。"
LangString Taken ${LANG_ENGLISH} "Another program is installed in this folder. Choose another one."
LangString Taken ${LANG_SIMPCHINESE} "此文件夹中已安装其他程序。请另选一个文件夹。"

; Runs a macro for each type that others open too: Lanescope is offered, and is never the default.
!macro ForSharedTypes MACRO
  !insertmacro ${MACRO} .json
  !insertmacro ${MACRO} .gz
  !insertmacro ${MACRO} .db
  !insertmacro ${MACRO} .bin
  !insertmacro ${MACRO} .pb
  !insertmacro ${MACRO} .mindir
  !insertmacro ${MACRO} .onnx
!macroend

!macro Offer TYPE
  WriteRegStr HKCU "${CLASSES}\Applications\${GUI}\SupportedTypes" "${TYPE}" ""
  WriteRegStr HKCU "${CLASSES}\${TYPE}\OpenWithList\${GUI}" "" ""
!macroend

!macro Withdraw TYPE
  DeleteRegKey HKCU "${CLASSES}\${TYPE}\OpenWithList\${GUI}"
!macroend

!macro AddMenuEntry CLASS
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\Lanescope" "" "$(OpenWith)"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\Lanescope" "Icon" "$INSTDIR\${GUI}"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\Lanescope\command" "" '${OPEN}'
!macroend

; A running program cannot be opened for writing.
!macro RequireClosed FILE
  ${DoWhile} ${FileExists} "$INSTDIR\${FILE}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only what is ours, since the user may have chosen a folder that holds other things.
!macro RemoveLibraries
  !insertmacro RequireClosed "${GUI}"
  !insertmacro RequireClosed "lanescope.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro EditPath HOW
  nsExec::ExecToLog '"$INSTDIR\lanescope.exe" -P -m user_path ${HOW}'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro AnnounceTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

; Every program that PyInstaller froze has an _internal.
Function RequireOwnFolder
  ${If} ${FileExists} "$INSTDIR\_internal\*.*"
  ${AndIfNot} ${FileExists} "$INSTDIR\_internal\lanescope\*.*"
    MessageBox MB_ICONEXCLAMATION "$(Taken)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  Call RequireOwnFolder
  !insertmacro RemoveLibraries
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; The shortcut's working folder, where a file dialog starts.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\Lanescope.lnk" "$INSTDIR\${GUI}"

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "Lanescope"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\${GUI}"
  WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" "EstimatedSize" ${KIB}
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1

  WriteRegStr HKCU "${CLASSES}\Applications\${GUI}\shell\open\command" "" '${OPEN}'
  !insertmacro ForSharedTypes Offer
  WriteRegStr HKCU "${CLASSES}\.lanescope" "" "Lanescope.View"
  WriteRegStr HKCU "${CLASSES}\Lanescope.View\DefaultIcon" "" "$INSTDIR\${GUI}"
  WriteRegStr HKCU "${CLASSES}\Lanescope.View\shell\open\command" "" '${OPEN}'
  !insertmacro AddMenuEntry "Directory"
  ; Training logs have no extension of their own.
  !insertmacro AddMenuEntry "*"
  WriteRegStr HKCU "${CLASSES}\*\shell\Lanescope" "AppliesTo" \
    'System.FileName:~=".tfevents." OR System.FileName:~=".summary."'
  !insertmacro AnnounceTypes
  !insertmacro EditPath add
SectionEnd

Section Uninstall
  !insertmacro RequireClosed "${GUI}"
  !insertmacro EditPath remove
  !insertmacro RemoveLibraries
  Delete "$INSTDIR\${GUI}"
  Delete "$INSTDIR\lanescope.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Lanescope.lnk"

  !insertmacro ForSharedTypes Withdraw
  DeleteRegKey HKCU "${CLASSES}\Applications\${GUI}"
  DeleteRegKey HKCU "${CLASSES}\.lanescope"
  DeleteRegKey HKCU "${CLASSES}\Lanescope.View"
  DeleteRegKey HKCU "${CLASSES}\Directory\shell\Lanescope"
  DeleteRegKey HKCU "${CLASSES}\*\shell\Lanescope"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro AnnounceTypes
SectionEnd
