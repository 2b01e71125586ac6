# Values for Argo CD's Helm chart.
# If resource.customizations.health.argoproj.io_Application is already set, put that script in place of the last line.
configs:
  cm:
    resource.customizations.health.argoproj.io_Application: |
      -- cdk8s-kubeflow gate: begin
      if obj.metadata.labels ~= nil and obj.metadata.labels["cdk8s-kubeflow/gate"] ~= nil then
        -- Argo CD 3.3 reports a source with empty fields that the spec lacks.
        local function same(a, b)
          if type(a) ~= "table" and type(b) ~= "table" then return (a or "") == (b or "") end
          a, b = a or {}, b or {}
          if type(a) ~= type(b) then return false end
          for key, value in pairs(a) do if not same(value, b[key]) then return false end end
          for key, value in pairs(b) do if a[key] == nil and not same(nil, value) then return false end end
          return true
        end
        local function isCurrent(result)
          if result == nil then return false end
          if obj.spec.sources ~= nil then return same(obj.spec.sources, result.sources) end
          return same(obj.spec.source, result.source)
        end
        local function verdict(status, message) return { status = status, message = message } end

        local status = obj.status or {}
        local sync = status.sync or {}
        local health = status.health or {}
        local operation = status.operationState or {}

        if obj.operation ~= nil or operation.phase == "Running" or operation.phase == "Terminating" then
          return verdict("Progressing", operation.message or "Syncing")
        end
        for _, condition in ipairs(status.conditions or {}) do
          if condition.type == "InvalidSpecError" then return verdict("Degraded", condition.message) end
          if condition.type == "ComparisonError" and isCurrent(sync.comparedTo) then
            return verdict("Degraded", condition.message)
          end
        end
        if not isCurrent(sync.comparedTo) then
          return verdict("Progressing", "Not yet compared with its current source")
        end
        local failed = operation.phase == "Failed" or operation.phase == "Error"
        local hookFailed = false
        for _, result in ipairs((operation.syncResult or {}).resources or {}) do
          if result.hookType ~= nil and result.hookPhase ~= "Succeeded" then hookFailed = true end
        end
        local recovered = sync.status == "Synced" and health.status == "Healthy" and not hookFailed
        if failed and isCurrent(operation.syncResult) and not recovered then return verdict("Degraded", operation.message) end
        if obj.metadata.labels["cdk8s-kubeflow/gate"] == "applied" then
          if sync.status == "Synced" or (operation.phase == "Succeeded" and isCurrent(operation.syncResult)) then
            return verdict("Healthy", "Applied")
          end
        end
        local synced = sync.status == "Synced"
        if sync.status == "OutOfSync" and obj.metadata.labels["cdk8s-kubeflow/gate"] == "unpruned" then
          synced = true
          for _, resource in ipairs(status.resources or {}) do
            if resource.status == "OutOfSync" and not resource.requiresPruning then synced = false end
          end
        end
        if synced and (health.status == "Healthy" or health.status == "Suspended") then
          return verdict("Healthy", "Synced and Healthy")
        end
        if synced and health.status == "Degraded" then return verdict("Degraded", "Synced, but Degraded") end

        -- A root that waits never looks at a newer commit. Degraded makes it try again, with the newest.
        if isCurrent(operation.syncResult) then
          local healed = ((operation.operation or {}).sync or {}).autoHealAttemptsCount or 0
          if not synced and healed >= 2 then return verdict("Degraded", "Still OutOfSync after self-heal") end
          local os = require("os")
          local tenMinutesAgo = os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - 600)
          if (operation.finishedAt or tenMinutesAgo) < tenMinutesAgo then
            return verdict("Degraded", "Not Synced and Healthy ten minutes after its sync")
          end
        end
        return verdict("Progressing", synced and "Not yet Healthy" or "Not yet Synced")
      end
      -- cdk8s-kubeflow gate: end
      return { status = "Healthy" }
