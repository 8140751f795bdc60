; For Inno Setup 6. packaging/installers.py defines Version, App and Icon.

[Setup]
AppId=Ebbtide
AppName=Ebbtide
AppVersion={#Version}
DefaultDirName={autopf}\Ebbtide
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
; Windows 10 1809, the oldest that Qt runs on.
MinVersion=10.0.17763
ChangesAssociations=yes
ChangesEnvironment=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\ebbtide-window.exe
WizardStyle=modern
SolidCompression=yes

[Tasks]
Name: "desktopicon"; Description: "Put Ebbtide on the desktop"; Flags: unchecked
Name: "path"; Description: "Add the ebbtide command to PATH"

[InstallDelete]
; An older release's libraries must not be mixed with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Ebbtide"; Filename: "{app}\ebbtide-window.exe"
Name: "{autodesktop}\Ebbtide"; Filename: "{app}\ebbtide-window.exe"; Tasks: desktopicon

[Registry]
Root: HKA; Subkey: "Software\Classes\.ebbtide"; ValueType: string; ValueData: "Ebbtide.Campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Ebbtide.Campaign"; ValueType: string; ValueData: "Ebbtide campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Ebbtide.Campaign\DefaultIcon"; ValueType: string; ValueData: "{app}\ebbtide-window.exe,0"
Root: HKA; Subkey: "Software\Classes\Ebbtide.Campaign\shell\open\command"; ValueType: string; ValueData: """{app}\ebbtide-window.exe"" ""%1"""
Root: HKCU; Subkey: "Environment"; ValueType: expandsz; ValueName: "Path"; ValueData: "{olddata};{app}"; Tasks: path; Check: NotOnPath

[Run]
Filename: "{app}\ebbtide-window.exe"; Description: "Open Ebbtide"; Flags: nowait postinstall skipifsilent

[Code]
function UserPath: String;
var
  Value: String;
begin
  Value := '';
  RegQueryStringValue(HKCU, 'Environment', 'Path', Value);
  Result := Value;
end;

function PlaceOnPath: Integer;
begin
  Result := Pos(Uppercase(ExpandConstant(';{app};')), Uppercase(UserPath) + ';');
end;

function NotOnPath: Boolean;
begin
  Result := PlaceOnPath = 0;
end;

procedure CurUninstallStepChanged(Step: TUninstallStep);
var
  Value: String;
begin
  if (Step = usPostUninstall) and (PlaceOnPath > 0) then
  begin
    Value := UserPath;
    Delete(Value, PlaceOnPath, Length(ExpandConstant(';{app}')));
    RegWriteExpandStringValue(HKCU, 'Environment', 'Path', Value);
  end;
end;
