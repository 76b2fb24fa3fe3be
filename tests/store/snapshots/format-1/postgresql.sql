SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;
CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.deskhand_approvals (
    id text NOT NULL,
    run_id text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    deciders text,
    status text NOT NULL,
    requested_at double precision NOT NULL,
    expires_at double precision,
    announce_at double precision,
    body text NOT NULL
);
CREATE TABLE public.deskhand_documents (
    id text NOT NULL,
    collection text NOT NULL,
    folder text NOT NULL,
    name text NOT NULL,
    groups text NOT NULL,
    status text NOT NULL,
    detail text NOT NULL,
    stamp text NOT NULL,
    digest text NOT NULL,
    size bigint NOT NULL,
    passages integer NOT NULL
);
CREATE TABLE public.deskhand_events (
    run_id text NOT NULL,
    id integer NOT NULL,
    type text NOT NULL,
    body text
);
CREATE TABLE public.deskhand_keys (
    digest text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    realm text NOT NULL,
    groups json NOT NULL,
    rate_limit integer,
    created_at double precision NOT NULL,
    revoked_at double precision
);
CREATE TABLE public.deskhand_originals (
    document_id text NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.deskhand_passages (
    id bigint NOT NULL,
    document_id text NOT NULL,
    terms bytea NOT NULL,
    heading text NOT NULL,
    place text NOT NULL,
    page integer,
    text text NOT NULL
);
CREATE SEQUENCE public.deskhand_passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deskhand_passages_id_seq OWNED BY public.deskhand_passages.id;
CREATE TABLE public.deskhand_rates (
    caller text NOT NULL,
    since double precision NOT NULL,
    runs integer NOT NULL
);
CREATE TABLE public.deskhand_runs (
    id text NOT NULL,
    team text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    thread_id text NOT NULL,
    idempotency_key text,
    created_at double precision NOT NULL,
    include_steps boolean NOT NULL,
    drafts boolean NOT NULL,
    status text NOT NULL,
    leg integer NOT NULL,
    worker text,
    takeovers integer NOT NULL,
    last_event integer NOT NULL,
    verdict text,
    outcome text,
    vote text,
    comment text,
    question text NOT NULL,
    answer text NOT NULL,
    result text NOT NULL,
    charts json,
    state text
);
CREATE TABLE public.deskhand_segments (
    number bigint NOT NULL,
    revision text NOT NULL
);
CREATE TABLE public.deskhand_uploads (
    document_id text NOT NULL,
    ticket text NOT NULL,
    groups text NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.deskhand_vectors (
    passage_id bigint NOT NULL,
    model text NOT NULL,
    dimensions integer NOT NULL,
    vector real[] NOT NULL
);
CREATE TABLE public.deskhand_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.deskhand_workers (
    id text NOT NULL,
    serving boolean NOT NULL,
    seen_at double precision NOT NULL
);
ALTER TABLE ONLY public.deskhand_passages ALTER COLUMN id SET DEFAULT nextval('public.deskhand_passages_id_seq'::regclass);
INSERT INTO dbos.application_versions VALUES ('26bd53ce-ca4a-4097-92d5-33a79aa5fd37', '1', 1798328437041, 1798328437041, 'deskhand');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('7c6dcd59-9f9f-415e-88f4-e54bb184f8ec', 'deskhand:lotus', NULL, 200, NULL, NULL, true, true, 0.25, 1798328437098, 1798328437077, 'deskhand', 1, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('3f344b1350f746bf85a64cb93da137c9:0', '{"namedArgs":{},"positionalArgs":["3f344b1350f746bf85a64cb93da137c9",0,null]}', 1798328449833);
INSERT INTO dbos.workflow_input VALUES ('5ffce9651a6c402dbabf0f2d76f12e26:0', '{"namedArgs":{},"positionalArgs":["5ffce9651a6c402dbabf0f2d76f12e26",0,null]}', 1798328450512);
INSERT INTO dbos.workflow_input VALUES ('d6a46f72348042b39ddd5f3bf328cdbd:0', '{"namedArgs":{},"positionalArgs":["d6a46f72348042b39ddd5f3bf328cdbd",0,null]}', 1798328450819);
INSERT INTO dbos.workflow_input VALUES ('260cd5653521430d8ba8373aa48b7ddc:0', '{"namedArgs":{},"positionalArgs":["260cd5653521430d8ba8373aa48b7ddc",0,null]}', 1798328451096);
INSERT INTO dbos.workflow_input VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e:0', '{"namedArgs":{},"positionalArgs":["6291f4e06ab8434b8c6291d1ef1c1c0e",0,null]}', 1798328451330);
INSERT INTO dbos.workflow_input VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0:0', '{"namedArgs":{},"positionalArgs":["fd01c222f1c24c4f9e8f0aed5bbe25e0",0,null]}', 1798328451491);
INSERT INTO dbos.workflow_input VALUES ('260cd5653521430d8ba8373aa48b7ddc:1', '{"namedArgs":{},"positionalArgs":["260cd5653521430d8ba8373aa48b7ddc",1,null]}', 1798328451700);
INSERT INTO dbos.workflow_input VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0:1', '{"namedArgs":{},"positionalArgs":["fd01c222f1c24c4f9e8f0aed5bbe25e0",1,null]}', 1798328451858);
INSERT INTO dbos.workflow_input VALUES ('cd7c123a06324e1194a10939e956be29:0', '{"namedArgs":{},"positionalArgs":["cd7c123a06324e1194a10939e956be29",0,null]}', 1798328451952);
INSERT INTO dbos.workflow_input VALUES ('2218fbca73de44df958c66201f7d2f33:0', '{"namedArgs":{},"positionalArgs":["2218fbca73de44df958c66201f7d2f33",0,null]}', 1798328452437);
INSERT INTO dbos.workflow_input VALUES ('11e44e4d48b543b589107813a7fdff3c:0', '{"namedArgs":{},"positionalArgs":["11e44e4d48b543b589107813a7fdff3c",0,null]}', 1798328453621);
INSERT INTO dbos.workflow_input VALUES ('eb6b1f05515a4ff18328713770e22b64:0', '{"namedArgs":{},"positionalArgs":["eb6b1f05515a4ff18328713770e22b64",0,null]}', 1798328453968);
INSERT INTO dbos.workflow_input VALUES ('77fba1b55f0c49409aca34a680d5a97c:0', '{"namedArgs":{},"positionalArgs":["77fba1b55f0c49409aca34a680d5a97c",0,null]}', 1798328454296);
INSERT INTO dbos.workflow_input VALUES ('09407be744564a2c9b4a4343c39728cf:0', '{"namedArgs":{},"positionalArgs":["09407be744564a2c9b4a4343c39728cf",0,null]}', 1798328454826);
INSERT INTO dbos.workflow_input VALUES ('7348f7b763ba463d947c6ae79ab8d246:0', '{"namedArgs":{},"positionalArgs":["7348f7b763ba463d947c6ae79ab8d246",0,null]}', 1798328454872);
INSERT INTO dbos.workflow_input VALUES ('7348f7b763ba463d947c6ae79ab8d246:1', '{"namedArgs":{},"positionalArgs":["7348f7b763ba463d947c6ae79ab8d246",1,null]}', 1798328455386);
INSERT INTO dbos.workflow_input VALUES ('c770b3f94b8f475fa88157e3d26e1dc7:0', '{"namedArgs":{},"positionalArgs":["c770b3f94b8f475fa88157e3d26e1dc7",0,null]}', 1798328455543);
INSERT INTO dbos.workflow_input VALUES ('e43840e467a04233b9bae39a394de62e:0', '{"namedArgs":{},"positionalArgs":["e43840e467a04233b9bae39a394de62e",0,null]}', 1798328455847);
INSERT INTO dbos.workflow_input VALUES ('2c8e0132520d40018277f05650555e0a:0', '{"namedArgs":{},"positionalArgs":["2c8e0132520d40018277f05650555e0a",0,null]}', 1798328456217);
INSERT INTO dbos.workflow_output VALUES ('3f344b1350f746bf85a64cb93da137c9:0', 'null', NULL, 1798328450500);
INSERT INTO dbos.workflow_output VALUES ('5ffce9651a6c402dbabf0f2d76f12e26:0', 'null', NULL, 1798328450802);
INSERT INTO dbos.workflow_output VALUES ('d6a46f72348042b39ddd5f3bf328cdbd:0', 'null', NULL, 1798328451027);
INSERT INTO dbos.workflow_output VALUES ('260cd5653521430d8ba8373aa48b7ddc:0', 'null', NULL, 1798328451312);
INSERT INTO dbos.workflow_output VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e:0', 'null', NULL, 1798328451474);
INSERT INTO dbos.workflow_output VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0:0', 'null', NULL, 1798328451644);
INSERT INTO dbos.workflow_output VALUES ('260cd5653521430d8ba8373aa48b7ddc:1', 'null', NULL, 1798328452005);
INSERT INTO dbos.workflow_output VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0:1', 'null', NULL, 1798328452236);
INSERT INTO dbos.workflow_output VALUES ('cd7c123a06324e1194a10939e956be29:0', 'null', NULL, 1798328452399);
INSERT INTO dbos.workflow_output VALUES ('2218fbca73de44df958c66201f7d2f33:0', 'null', NULL, 1798328452744);
INSERT INTO dbos.workflow_output VALUES ('11e44e4d48b543b589107813a7fdff3c:0', 'null', NULL, 1798328453931);
INSERT INTO dbos.workflow_output VALUES ('eb6b1f05515a4ff18328713770e22b64:0', 'null', NULL, 1798328454201);
INSERT INTO dbos.workflow_output VALUES ('77fba1b55f0c49409aca34a680d5a97c:0', 'null', NULL, 1798328454783);
INSERT INTO dbos.workflow_output VALUES ('7348f7b763ba463d947c6ae79ab8d246:0', 'null', NULL, 1798328455279);
INSERT INTO dbos.workflow_status VALUES ('3f344b1350f746bf85a64cb93da137c9:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328449830, 1798328450500, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328449905, NULL, 2, '9a017afc4c1e8c0669e4b388eb5db09f', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328450500, 'null', NULL, NULL, false, 'deskhand', '12fce868-5f44-4b52-a56c-7e07f44f6d74', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('5ffce9651a6c402dbabf0f2d76f12e26:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328450509, 1798328450802, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328450552, NULL, 2, '9a017afc4c1e8c0669e4b388eb5db09f', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328450802, 'null', NULL, NULL, false, 'deskhand', '137b0998-2018-417a-97cc-e27b8ab64ceb', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('d6a46f72348042b39ddd5f3bf328cdbd:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328450817, 1798328451027, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328450843, NULL, 2, '9a017afc4c1e8c0669e4b388eb5db09f', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328451027, 'null', NULL, NULL, false, 'deskhand', 'eb1a0bb1-a788-4a98-bdec-43158340a50a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('260cd5653521430d8ba8373aa48b7ddc:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328451095, 1798328451312, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328451153, NULL, 2, 'f61f40c9e722a55cd637e9c7c3c934e2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328451312, 'null', NULL, NULL, false, 'deskhand', 'a2c638c7-82b2-4967-88be-1117a025c501', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328451328, 1798328451474, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328451361, NULL, 2, 'f61f40c9e722a55cd637e9c7c3c934e2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328451474, 'null', NULL, NULL, false, 'deskhand', 'fa7132d0-3c3e-4334-96d5-d9ab40896712', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328451490, 1798328451644, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328451528, NULL, 2, 'f61f40c9e722a55cd637e9c7c3c934e2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328451644, 'null', NULL, NULL, false, 'deskhand', 'eeb35e2e-5cc1-4f87-89c2-ebd11b77ac5a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('260cd5653521430d8ba8373aa48b7ddc:1', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328451699, 1798328452005, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328451775, NULL, 1, 'f61f40c9e722a55cd637e9c7c3c934e2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328452005, 'null', NULL, NULL, false, 'deskhand', '008739fb-64b5-45a8-97f8-4127712039d1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0:1', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328451852, 1798328452236, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328452018, NULL, 1, 'f61f40c9e722a55cd637e9c7c3c934e2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328452236, 'null', NULL, NULL, false, 'deskhand', '17e871ef-bcb9-4c10-a68f-4ba878ad572c', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('cd7c123a06324e1194a10939e956be29:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328451946, 1798328452399, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328452305, NULL, 2, 'f61f40c9e722a55cd637e9c7c3c934e2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328452399, 'null', NULL, NULL, false, 'deskhand', '53bd62a3-74aa-435a-8909-a146b6074bb3', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('2218fbca73de44df958c66201f7d2f33:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328452436, 1798328452744, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328452478, NULL, 2, 'fc205f005b1cdf73e8f26b07acf9de1d', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328452744, 'null', NULL, NULL, false, 'deskhand', '6aea4492-ce96-42f1-ac63-91b36f7090a6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('11e44e4d48b543b589107813a7fdff3c:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328453619, 1798328453931, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328453707, NULL, 2, '5d79fdd445a9fa99ed2a05f1560dc99c', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328453931, 'null', NULL, NULL, false, 'deskhand', '648dc742-e0eb-4566-9ab2-05a8a8f2dd0c', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('eb6b1f05515a4ff18328713770e22b64:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328453967, 1798328454201, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328454013, NULL, 2, '207c081a624b4242167144ec6ca67f7b', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328454201, 'null', NULL, NULL, false, 'deskhand', 'dc1d5ea2-9f83-4353-88ad-e8ca0b2f6663', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('77fba1b55f0c49409aca34a680d5a97c:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328454293, 1798328454783, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328454369, NULL, 2, 'e95ed1326eb41fdbe35d628874a72b6b', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328454783, 'null', NULL, NULL, false, 'deskhand', 'ee78cb19-955b-4d29-af8e-4c774212e135', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('09407be744564a2c9b4a4343c39728cf:0', 'PENDING', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328454825, 1798328454905, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328454905, NULL, 2, 'f1c117618e73b5a4cef6ee59d73e39d7', NULL, '47210175-42cd-4679-b859-6f9d51e7ba4e', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'deskhand', '33fbd11c-26bd-4c50-89a6-77d22375caac', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('7348f7b763ba463d947c6ae79ab8d246:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328454871, 1798328455279, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328454905, NULL, 2, '0bce3f561cfc16688c71ff1cbabd5cd2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798328455279, 'null', NULL, NULL, false, 'deskhand', '4522d8a1-35ee-4bec-bccb-521cc6714769', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('7348f7b763ba463d947c6ae79ab8d246:1', 'PENDING', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328455383, 1798328455445, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328455445, NULL, 1, '0bce3f561cfc16688c71ff1cbabd5cd2', NULL, 'eba3e889-f473-4f6d-9490-beb13df8a390', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'deskhand', '662c3ef1-e6e4-4311-bf60-1bfb23c35b4d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('c770b3f94b8f475fa88157e3d26e1dc7:0', 'PENDING', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328455538, 1798328455586, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328455586, NULL, 2, 'b78c12a4504c95947021bb0a49f109b7', NULL, '8851bf6c-5b20-4719-a63b-ccbac4ae54b9', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'deskhand', '1e559cda-035f-4e76-974d-cb4ee95fcd6c', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('e43840e467a04233b9bae39a394de62e:0', 'PENDING', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 1798328455845, 1798328455937, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798328455937, NULL, 2, 'e95ed1326eb41fdbe35d628874a72b6b', NULL, '3902f029-9547-4348-91b4-e8dad59062da', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'deskhand', '847403cd-bb91-412a-bad7-ed32f98b09b4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('2c8e0132520d40018277f05650555e0a:0', 'ENQUEUED', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798328456215, 1798328456215, '1', NULL, NULL, NULL, 0, 'deskhand:lotus', NULL, NULL, NULL, NULL, NULL, 2, 'e95ed1326eb41fdbe35d628874a72b6b', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'deskhand', 'a60f879b-4e2d-48f5-9f29-1ef4b2f1723c', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deskhand_approvals VALUES ('d40bb9e0ad7e47c094c2e6f663790af9', '260cd5653521430d8ba8373aa48b7ddc', 'users', 'an', NULL, 'rejected', 1798328451.270465, NULL, NULL, '{"id":"d40bb9e0ad7e47c094c2e6f663790af9","run_id":"260cd5653521430d8ba8373aa48b7ddc","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","by":null,"requested_at":"2026-12-26T23:40:51.270465Z","expires_at":null,"status":"rejected","decided_by":"an","decided_in":"users","decided_at":"2026-12-26T23:40:51.682264Z","note":"Wrong person."}');
INSERT INTO public.deskhand_approvals VALUES ('2abc26d15349447d911f443ea6e9b562', '6291f4e06ab8434b8c6291d1ef1c1c0e', 'users', 'an', NULL, 'cancelled', 1798328451.452995, NULL, NULL, '{"id":"2abc26d15349447d911f443ea6e9b562","run_id":"6291f4e06ab8434b8c6291d1ef1c1c0e","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","by":null,"requested_at":"2026-12-26T23:40:51.452995Z","expires_at":null,"status":"cancelled","decided_by":null,"decided_in":null,"decided_at":"2026-12-26T23:40:51.763737Z","note":null}');
INSERT INTO public.deskhand_approvals VALUES ('446342ea953f4bce815959976cd7c798', 'fd01c222f1c24c4f9e8f0aed5bbe25e0', 'users', 'an', 'managers', 'approved', 1798328451.613415, NULL, NULL, '{"id":"446342ea953f4bce815959976cd7c798","run_id":"fd01c222f1c24c4f9e8f0aed5bbe25e0","agent":"teller","tool":"close","arguments":{},"user_id":"an","by":"managers","requested_at":"2026-12-26T23:40:51.613415Z","expires_at":null,"status":"approved","decided_by":"mai","decided_in":"users","decided_at":"2026-12-26T23:40:51.836663Z","note":"Đồng ý."}');
INSERT INTO public.deskhand_approvals VALUES ('d0bb83e760b743e08c365a91cc4d7d50', '11e44e4d48b543b589107813a7fdff3c', 'users', 'chi', NULL, 'open', 1798328453.88593, NULL, 1798328453.9187424, '{"id":"d0bb83e760b743e08c365a91cc4d7d50","run_id":"11e44e4d48b543b589107813a7fdff3c","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:53.885930Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}');
INSERT INTO public.deskhand_approvals VALUES ('a73896912d3844cab59c8a3c096335d8', 'eb6b1f05515a4ff18328713770e22b64', 'users', 'chi', NULL, 'open', 1798328454.148828, NULL, 1798328454.1780162, '{"id":"a73896912d3844cab59c8a3c096335d8","run_id":"eb6b1f05515a4ff18328713770e22b64","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:54.148828Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}');
INSERT INTO public.deskhand_approvals VALUES ('40c10cfffc624fb2b15b6d51ae7b91fe', '7348f7b763ba463d947c6ae79ab8d246', 'users', 'chi', NULL, 'approved', 1798328455.222753, NULL, NULL, '{"id":"40c10cfffc624fb2b15b6d51ae7b91fe","run_id":"7348f7b763ba463d947c6ae79ab8d246","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:55.222753Z","expires_at":null,"status":"approved","decided_by":"chi","decided_in":"users","decided_at":"2026-12-26T23:40:55.374342Z","note":null}');
INSERT INTO public.deskhand_documents VALUES ('f8001bd1617b4f0d9cb8364a1272f931', 'library', '/TEAM_FOLDER/docs', '贷款/房贷.md', '[]', 'indexed', '', '34:1798328429304800347:1798328429304800347:deskhand=0.1.0,ocr=True', '6a03043e990d0181403409354bc92ecc82846b64d11c67d3cf61b9726cb34181', 34, 1);
INSERT INTO public.deskhand_documents VALUES ('d7dfe9876a1a4368b685071fb9521209', 'library', '/TEAM_FOLDER/internal', 'vault.md', '["staff"]', 'indexed', '', '38:1798328429304971273:1798328429304971273:deskhand=0.1.0,ocr=True', '4a8571d6073f1e6c8dbe47cde65dcfa594bb9cd45ce0c41fbffe072c4b521122', 38, 1);
INSERT INTO public.deskhand_documents VALUES ('8c5733aa3a114b1aae1bb3ac3e7c6afe', 'library', '', 'tiết kiệm.md', '[]', 'indexed', '', 'deskhand=0.1.0,ocr=True', '2ad218f49dd40bbc51701237f737e8134d560aa8e26ac461b0e5445f63471d3f', 53, 1);
INSERT INTO public.deskhand_documents VALUES ('cdb8680e3ebf4fca9893242a7650f28e', 'library', '', 'bonus.md', '["staff"]', 'indexed', '', 'deskhand=0.1.0,ocr=True', '1a45e551f474126dc9c55830f9e1aa1c0c13d77aee6f7190cc7085e0532d28e4', 39, 1);
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 1, 'run', '{"type":"run","run_id":"3f344b1350f746bf85a64cb93da137c9","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"5dbcf69eefdb","at":0.213,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"c59dd5747838","at":0.217,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] bonus.md | Bonus\nThe yearly bonus is 900 dong.","call":"c59dd5747838","at":0.373,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.404,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"5dbcf69eefdb","at":0.404,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 7, 'token', '{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"f55ffdbf603c","at":0.404,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"f55ffdbf603c","at":0.463,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.463,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('3f344b1350f746bf85a64cb93da137c9', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 1, 'run', '{"type":"run","run_id":"5ffce9651a6c402dbabf0f2d76f12e26","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"What is the yearly bonus?","call":"4cf3a040cd3a","at":0.034,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"What is the yearly bonus?\"}","call":"5396c3dbfa8d","at":0.042,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] bonus.md | Bonus\nThe yearly bonus is 900 dong.\n\n[2] vault.md | Vault\nThe vault''s door opens at 8.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[4] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"5396c3dbfa8d","at":0.146,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.167,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The yearly bonus is 900 dong [1].","call":"4cf3a040cd3a","at":0.167,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 7, 'token', '{"type":"token","content":"The yearly bonus is 900 dong [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"8ea1c8198df0","at":0.167,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"8ea1c8198df0","at":0.188,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.188,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 1, 'run', '{"type":"run","run_id":"d6a46f72348042b39ddd5f3bf328cdbd","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_analyst","content":"Chart the loans.","call":"64593877d73f","at":0.013,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 3, 'step', '{"type":"step","status":"tool_start","agent":"analyst","tool":"run_python","content":"{\"code\": \"draw_chart(\\\"bar\\\", \\\"Loans\\\", [\\\"May\\\", \\\"June\\\"], {\\\"loans\\\": [3, 4]})\\nprint(\\\"There are 7 loans.\\\")\"}","call":"e96720c1d151","at":0.044,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 4, 'step', '{"type":"step","status":"tool_end","agent":"analyst","tool":"run_python","content":"[1] run_python | Program output\nThere are 7 loans.\n\nThe chart “Loans” is shown.","call":"e96720c1d151","at":0.084,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 5, 'step', '{"type":"step","status":"node_end","agent":"analyst","tool":null,"content":"","call":null,"at":0.11,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_analyst","content":"There are 7 loans [1].","call":"64593877d73f","at":0.11,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 7, 'token', '{"type":"token","content":"There are 7 loans [1].","agent":"supervisor","author":"analyst"}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"b2da1aeaf0eb","at":0.111,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"b2da1aeaf0eb","at":0.133,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.133,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 1, 'run', '{"type":"run","run_id":"260cd5653521430d8ba8373aa48b7ddc","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"9cf5d153d353","at":0.045,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 3, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 1, 'run', '{"type":"run","run_id":"fd01c222f1c24c4f9e8f0aed5bbe25e0","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 5, 'reset', '{"type":"reset","reason":"The run has resumed."}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 6, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"dung\"}","call":"d40bb9e0ad7e","at":0.092,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 7, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"pay","content":"Not run: the person declined it. Wrong person.","call":"d40bb9e0ad7e","at":0.092,"failed":true,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 8, 'step', '{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.165,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 9, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"I cannot confirm the payment.","call":"9cf5d153d353","at":0.165,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 10, 'token', '{"type":"token","content":"I cannot confirm the payment.","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 11, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"ac0a272a8e36","at":0.169,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 14, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"1562f5d47d9f","at":0.196,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.196,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('11e44e4d48b543b589107813a7fdff3c', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"bb33e63ccf29","at":0.115,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('eb6b1f05515a4ff18328713770e22b64', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_refunds","content":"Refund me.","call":"61dc1171b846","at":0.048,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 1, 'run', '{"type":"run","run_id":"77fba1b55f0c49409aca34a680d5a97c","thread_id":"balance"}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"fcf62317742e","at":0.244,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('7348f7b763ba463d947c6ae79ab8d246', 1, 'run', '{"type":"run","run_id":"7348f7b763ba463d947c6ae79ab8d246","thread_id":"8e500261135f4c95a652c5e195898485"}');
INSERT INTO public.deskhand_events VALUES ('09407be744564a2c9b4a4343c39728cf', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Audit me.","call":"43538590313a","at":0.058,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"dc353039eb83","at":0.019,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Close my account.","call":"d944d19d3ab2","at":0.019,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e', 5, 'reset', '{"type":"reset","reason":"The run is cancelled."}');
INSERT INTO public.deskhand_events VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e', 6, 'token', '{"type":"token","content":"`pay` did not run: its approval lapsed.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e', 7, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 12, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"ac0a272a8e36","at":0.209,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('260cd5653521430d8ba8373aa48b7ddc', 13, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.209,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 5, 'reset', '{"type":"reset","reason":"The run has resumed."}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 6, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"close","content":"{}","call":"446342ea953f","at":0.046,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 7, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"close","content":"[1] close\nThe account is closed.","call":"446342ea953f","at":0.087,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 14, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('11e44e4d48b543b589107813a7fdff3c', 1, 'run', '{"type":"run","run_id":"11e44e4d48b543b589107813a7fdff3c","thread_id":"f9b7c18a8f58401e87980e47839a603c"}');
INSERT INTO public.deskhand_events VALUES ('11e44e4d48b543b589107813a7fdff3c', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"bb33e63ccf29","at":0.101,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('7348f7b763ba463d947c6ae79ab8d246', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Giang.","call":"2bffe61517b9","at":0.102,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"joint\"}","call":"ecbb1c8ec61c","at":0.076,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e43840e467a04233b9bae39a394de62e', 5, 'token', '{"type":"token","content":"Thank you for waiting. Thank you for waiting. Thank you for waiting.","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_events VALUES ('2c8e0132520d40018277f05650555e0a', 1, 'run', '{"type":"run","run_id":"2c8e0132520d40018277f05650555e0a","thread_id":"balance"}');
INSERT INTO public.deskhand_events VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e', 1, 'run', '{"type":"run","run_id":"6291f4e06ab8434b8c6291d1ef1c1c0e","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e', 3, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 8, 'step', '{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.136,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 9, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The account is closed [1].","call":"d944d19d3ab2","at":0.136,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 10, 'token', '{"type":"token","content":"The account is closed [1].","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 11, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"85dea3d2a84b","at":0.142,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.166,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"05be2ca91a27","at":0.171,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 7, 'token', '{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"1562f5d47d9f","at":0.171,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('11e44e4d48b543b589107813a7fdff3c', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"57a85a7c336f","at":0.057,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('11e44e4d48b543b589107813a7fdff3c', 6, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('eb6b1f05515a4ff18328713770e22b64', 1, 'run', '{"type":"run","run_id":"eb6b1f05515a4ff18328713770e22b64","thread_id":"37a6b2dcd02a4e1ba2004153dff8058b"}');
INSERT INTO public.deskhand_events VALUES ('eb6b1f05515a4ff18328713770e22b64', 6, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"550100cae832","at":0.037,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"fcf62317742e","at":0.042,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"7961a0107615","at":0.334,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.334,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('09407be744564a2c9b4a4343c39728cf', 1, 'run', '{"type":"run","run_id":"09407be744564a2c9b4a4343c39728cf","thread_id":"9228b5ea29374fc7a17e0ba2f16ffe98"}');
INSERT INTO public.deskhand_events VALUES ('09407be744564a2c9b4a4343c39728cf', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"audit","content":"{}","call":"3d63a7d6b2a6","at":0.142,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"No evidence holds 999.","call":"c735a7e5a94d","at":0.163,"failed":false,"grade":"FAIL"}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"No evidence holds 999.","call":null,"at":0.163,"failed":false,"grade":"FAIL"}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 11, 'reset', '{"type":"reset","reason":"The check gave FAIL."}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 12, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"8de2d2df536f","at":0.163,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e43840e467a04233b9bae39a394de62e', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"156f0f037790","at":0.081,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 3, 'token', '{"type":"token","content":"Waiting for approval: `close`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('cd7c123a06324e1194a10939e956be29', 1, 'run', '{"type":"run","run_id":"cd7c123a06324e1194a10939e956be29","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 12, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"85dea3d2a84b","at":0.171,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 13, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.172,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('cd7c123a06324e1194a10939e956be29', 2, 'error', NULL);
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 1, 'run', '{"type":"run","run_id":"2218fbca73de44df958c66201f7d2f33","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"05be2ca91a27","at":0.018,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"077365420e25","at":0.019,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('2218fbca73de44df958c66201f7d2f33', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"077365420e25","at":0.143,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('11e44e4d48b543b589107813a7fdff3c', 5, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('eb6b1f05515a4ff18328713770e22b64', 3, 'step', '{"type":"step","status":"tool_start","agent":"refunds","tool":"draft","content":"","call":"cd7b2a6afefe","at":0.065,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('eb6b1f05515a4ff18328713770e22b64', 4, 'step', '{"type":"step","status":"tool_end","agent":"refunds","tool":"draft","content":"","call":"cd7b2a6afefe","at":0.078,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('eb6b1f05515a4ff18328713770e22b64', 5, 'token', '{"type":"token","content":"Waiting for approval: `human_input`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.29,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"550100cae832","at":0.29,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 7, 'token', '{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('77fba1b55f0c49409aca34a680d5a97c', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"7961a0107615","at":0.294,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('7348f7b763ba463d947c6ae79ab8d246', 3, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('7348f7b763ba463d947c6ae79ab8d246', 5, 'reset', '{"type":"reset","reason":"The run has resumed."}');
INSERT INTO public.deskhand_events VALUES ('7348f7b763ba463d947c6ae79ab8d246', 6, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"giang\"}","call":"40c10cfffc62","at":0.212,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 1, 'run', '{"type":"run","run_id":"c770b3f94b8f475fa88157e3d26e1dc7","thread_id":"79065777d60e4bdab5897031919556c1"}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"8de2d2df536f","at":0.039,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"ecbb1c8ec61c","at":0.083,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 5, 'step', '{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.126,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The balance is 999 dong [1].","call":"8de2d2df536f","at":0.126,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 7, 'token', '{"type":"token","content":"The balance is 999 dong [1].","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_events VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"c735a7e5a94d","at":0.127,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e43840e467a04233b9bae39a394de62e', 1, 'run', '{"type":"run","run_id":"e43840e467a04233b9bae39a394de62e","thread_id":"balance"}');
INSERT INTO public.deskhand_events VALUES ('e43840e467a04233b9bae39a394de62e', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is my balance?","call":"96a225dc7ef9","at":0.038,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e43840e467a04233b9bae39a394de62e', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"own\"}","call":"156f0f037790","at":0.072,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e43840e467a04233b9bae39a394de62e', 6, 'token', '{"type":"token","content":" Thank you for waiting. Thank","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_keys VALUES ('40445ecaf135afad5a3e9f25b43445c84ce58ebc3ca6266a57c075cb7c404949', 'root', 'admin', 'users', '[]', NULL, 1798328438.528928, NULL);
INSERT INTO public.deskhand_keys VALUES ('858575cccfc08877a209195423bddbcf808bb838ba52cc309a30fe7089b4b84a', 'an', 'user', 'users', '["staff"]', NULL, 1798328439.9254928, NULL);
INSERT INTO public.deskhand_keys VALUES ('87029b238fd6c69bc6a5b5e36976e95e0e3befc0408bbe1f183113d81baf64f7', 'chi', 'user', 'users', '[]', NULL, 1798328441.5762482, NULL);
INSERT INTO public.deskhand_keys VALUES ('d2aca18bfa0c4b151513764b166613b3aeb922c9c9681e5c4db52f9aa2c8b961', 'mai', 'user', 'users', '["managers"]', NULL, 1798328443.1999726, NULL);
INSERT INTO public.deskhand_keys VALUES ('b76f3931cfd660e6873352a1e35802271ef6cb0fe5d69f6ac4be1d479ebb922a', 'shop', 'service', 'service:shop', '["staff", "vip"]', 600, 1798328444.9490407, NULL);
INSERT INTO public.deskhand_keys VALUES ('3e728ae3c847467d7c0649e6f0413fc0aeebe57347fe2db69c8f067ae640fae4', 'former', 'admin', 'users', '[]', NULL, 1798328447.0511224, 1798328448.5005403);
INSERT INTO public.deskhand_originals VALUES ('f8001bd1617b4f0d9cb8364a1272f931', '\x2320e688bfe8b4b70a0ae688bfe8b4b7e588a9e78e87e698af20372e3225e380820a');
INSERT INTO public.deskhand_originals VALUES ('d7dfe9876a1a4368b685071fb9521209', '\x23205661756c740a0a546865207661756c74277320646f6f72206f70656e7320617420382e0a');
INSERT INTO public.deskhand_originals VALUES ('8c5733aa3a114b1aae1bb3ac3e7c6afe', '\x23205469e1babf74206b69e1bb876d0a0a4cc3a369207375e1baa574207469e1babf74206b69e1bb876d206cc3a020352c35252e0a');
INSERT INTO public.deskhand_originals VALUES ('cdb8680e3ebf4fca9893242a7650f28e', '\x2320426f6e75730a0a54686520796561726c7920626f6e75732069732039303020646f6e672e0a');
INSERT INTO public.deskhand_passages VALUES (1, 'f8001bd1617b4f0d9cb8364a1272f931', '\x828f78ceca1750e7016c6f6ffdf61ef41b014093b006baaca782021a8e40d216ea0c1f02fec7c98da7daac8c02bd488acc7dc323f6016f652115e5db99fd01498f47bf7d84b66201792cb8fd5e756365015b6b4066a0d14bcf01f3446e99e1edc23901', '房贷', '', NULL, '房贷利率是 7.2%。');
INSERT INTO public.deskhand_passages VALUES (2, 'd7dfe9876a1a4368b685071fb9521209', '\xa86023d8386d952c022e3a97906cabda5e01de6ecfaac38449e601911821e5550fc40c01f7e8b23f69f1711e01db48ebef0a7e0ab101fa36d2cb672738a301', 'Vault', '', NULL, 'The vault''s door opens at 8.');
INSERT INTO public.deskhand_passages VALUES (3, '8c5733aa3a114b1aae1bb3ac3e7c6afe', '\xf61dc1a72d6b1e820263bfa4f75be527fc02cb3136c86e268ce901bed57d423737aa990117af4c63de68959701a0998dee9f08548b02d0773f3e3d8f3395028791be5e1ea7a6e70198df465ca64ffaba01d0db991df10e2d01017e224fffdb72911e01', 'Tiết kiệm', '', NULL, 'Lãi suất tiết kiệm là 5,5%.');
INSERT INTO public.deskhand_passages VALUES (4, 'cdb8680e3ebf4fca9893242a7650f28e', '\x11e616f229a6cec4022e3a97906cabda5e016e0940270d290a6501d2c25d29be47ef1a0127bb008d2354d44d0117c7168cef9b53cf01', 'Bonus', '', NULL, 'The yearly bonus is 900 dong.');
INSERT INTO public.deskhand_rates VALUES ('key:shop', 1798328452.431283, 1);
INSERT INTO public.deskhand_runs VALUES ('d6a46f72348042b39ddd5f3bf328cdbd', 'lotus', 'users', 'an', 'rates', NULL, 1798328450.810232, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, 'Chart the loans.', 'There are 7 loans [1].', '{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"d6a46f72348042b39ddd5f3bf328cdbd","status":"completed","question":"Chart the loans.","created_at":"2026-12-26T23:40:50.810232Z","answer":"There are 7 loans [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"python","title":"Program output","location":"run_python","excerpt":"There are 7 loans.","request":"draw_chart(\"bar\", \"Loans\", [\"May\", \"June\"], {\"loans\": [3, 4]})\nprint(\"There are 7 loans.\")","document_id":null}],"charts":[{"id":1,"title":"Loans","url":"/runs/d6a46f72348042b39ddd5f3bf328cdbd/charts/1"}],"actions":[],"approvals":[],"specialists":["analyst"],"steps":[],"usage":{"model_calls":4,"input_tokens":873,"output_tokens":65,"cost":null},"time_response":0.134,"detail":null}', '["<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" width=\"640\" height=\"392\" viewBox=\"0 0 640 392\" font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"#24292f\"><title>Loans</title><desc>May, loans: 3; June, loans: 4</desc><style>@media(prefers-color-scheme:dark){.chart text{fill:#e3e6ea}.chart .paper{fill:#1b1e23}.chart .grid{stroke:#353b43}.chart .slice{stroke:#1b1e23}}</style><rect class=\"paper\" width=\"640\" height=\"392\" rx=\"8\" fill=\"#fff\"/><text x=\"20\" y=\"32.0\" text-anchor=\"start\" font-size=\"16\" font-weight=\"600\">Loans</text><path d=\"M20.0 50.0h20\" stroke=\"#3b82d6\" stroke-width=\"10\"></path><text x=\"46\" y=\"54.0\" text-anchor=\"start\">loans</text><line x1=\"35.6\" y1=\"340.0\" x2=\"620\" y2=\"340.0\" stroke=\"#7d8894\" class=\"\"></line><text x=\"27.6\" y=\"344.0\" text-anchor=\"end\">0</text><line x1=\"35.6\" y1=\"275.0\" x2=\"620\" y2=\"275.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"279.0\" text-anchor=\"end\">1</text><line x1=\"35.6\" y1=\"210.0\" x2=\"620\" y2=\"210.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"214.0\" text-anchor=\"end\">2</text><line x1=\"35.6\" y1=\"145.0\" x2=\"620\" y2=\"145.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"149.0\" text-anchor=\"end\">3</text><line x1=\"35.6\" y1=\"80.0\" x2=\"620\" y2=\"80.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"84.0\" text-anchor=\"end\">4</text><rect x=\"154.7\" y=\"145.0\" width=\"54\" height=\"195.0\" rx=\"2\" fill=\"#3b82d6\"><title>May, loans: 3</title></rect><text x=\"181.7\" y=\"137.0\" text-anchor=\"middle\">3</text><rect x=\"446.9\" y=\"80.0\" width=\"54\" height=\"260.0\" rx=\"2\" fill=\"#3b82d6\"><title>June, loans: 4</title></rect><text x=\"473.9\" y=\"72.0\" text-anchor=\"middle\">4</text><text x=\"181.7\" y=\"372.0\" text-anchor=\"middle\">May</text><text x=\"473.9\" y=\"372.0\" text-anchor=\"middle\">June</text></svg>"]', NULL);
INSERT INTO public.deskhand_runs VALUES ('3f344b1350f746bf85a64cb93da137c9', 'lotus', 'users', 'an', 'rates', NULL, 1798328449.797686, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', 'up', NULL, 'Lãi suất tiết kiệm?', 'Lãi suất tiết kiệm là 5,5% [1].', '{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"3f344b1350f746bf85a64cb93da137c9","status":"completed","question":"Lãi suất tiết kiệm?","created_at":"2026-12-26T23:40:49.797686Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"8c5733aa3a114b1aae1bb3ac3e7c6afe"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":523,"output_tokens":47,"cost":null},"time_response":0.463,"detail":null}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('5ffce9651a6c402dbabf0f2d76f12e26', 'lotus', 'users', 'an', 'rates', NULL, 1798328450.4989, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', 'down', 'Thiếu năm.', 'What is the yearly bonus?', 'The yearly bonus is 900 dong [1].', '{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"5ffce9651a6c402dbabf0f2d76f12e26","status":"completed","question":"What is the yearly bonus?","created_at":"2026-12-26T23:40:50.498900Z","answer":"The yearly bonus is 900 dong [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"Bonus","location":"bonus.md","excerpt":"The yearly bonus is 900 dong.","request":"","document_id":"cdb8680e3ebf4fca9893242a7650f28e"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":563,"output_tokens":47,"cost":null},"time_response":0.188,"detail":null}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('fd01c222f1c24c4f9e8f0aed5bbe25e0', 'lotus', 'users', 'an', 'account', NULL, 1798328451.483524, false, true, 'completed', 2, NULL, 0, 14, 'PASS', 'answered', NULL, NULL, 'Close my account.', 'The account is closed [1].', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"fd01c222f1c24c4f9e8f0aed5bbe25e0","status":"completed","question":"Close my account.","created_at":"2026-12-26T23:40:51.483524Z","answer":"The account is closed [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"function","title":"close","location":"close","excerpt":"The account is closed.","request":"{}","document_id":null}],"charts":[],"actions":[{"tool":"close","arguments":{},"outcome":"done"}],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":658,"output_tokens":65,"cost":null},"time_response":0.172,"detail":null}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('260cd5653521430d8ba8373aa48b7ddc', 'lotus', 'users', 'an', 'account', NULL, 1798328451.091887, false, true, 'completed', 2, NULL, 0, 14, 'PASS', 'answered', NULL, NULL, 'Pay Dung.', 'I cannot confirm the payment.', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"260cd5653521430d8ba8373aa48b7ddc","status":"completed","question":"Pay Dung.","created_at":"2026-12-26T23:40:51.091887Z","answer":"I cannot confirm the payment.","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"rejected"}],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":615,"output_tokens":65,"cost":null},"time_response":0.209,"detail":null}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('cd7c123a06324e1194a10939e956be29', 'lotus', 'users', 'an', 'account', NULL, 1798328451.93766, false, true, 'failed', 1, NULL, 0, 2, NULL, NULL, NULL, NULL, 'Fail.', '', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"cd7c123a06324e1194a10939e956be29","status":"failed","question":"Fail.","created_at":"2026-12-26T23:40:51.937660Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.017,"detail":"openai-compatible:scripted refused the request (HTTP 400: refused); check that the model supports tools and the LLM_ settings."}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('6291f4e06ab8434b8c6291d1ef1c1c0e', 'lotus', 'users', 'an', 'account', NULL, 1798328451.317043, false, true, 'cancelled', 2, NULL, 0, 7, NULL, NULL, NULL, NULL, 'Pay Dung.', '`pay` did not run: its approval lapsed.', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"6291f4e06ab8434b8c6291d1ef1c1c0e","status":"cancelled","question":"Pay Dung.","created_at":"2026-12-26T23:40:51.317043Z","answer":"`pay` did not run: its approval lapsed.","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"expired"}],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":299,"output_tokens":40,"cost":null},"time_response":0.045,"detail":null}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('2218fbca73de44df958c66201f7d2f33', 'lotus', 'service:shop', '李', 'rates', 'once', 1798328452.423129, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, '房贷利率是多少？', '房贷利率是 7.2% [1].', '{"thread_id":"rates","user_id":"李","channel":"app","channel_id":null,"session_id":null,"run_id":"2218fbca73de44df958c66201f7d2f33","status":"completed","question":"房贷利率是多少？","created_at":"2026-12-26T23:40:52.423129Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"f8001bd1617b4f0d9cb8364a1272f931"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":477,"output_tokens":43,"cost":null},"time_response":0.196,"detail":null}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('11e44e4d48b543b589107813a7fdff3c', 'lotus', 'users', 'chi', 'f9b7c18a8f58401e87980e47839a603c', NULL, 1798328453.608553, false, true, 'waiting', 1, NULL, 0, 6, NULL, NULL, NULL, NULL, 'Pay Binh.', 'Waiting for approval: `pay`.', '{"thread_id":"f9b7c18a8f58401e87980e47839a603c","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"11e44e4d48b543b589107813a7fdff3c","status":"waiting","question":"Pay Binh.","created_at":"2026-12-26T23:40:53.608553Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"d0bb83e760b743e08c365a91cc4d7d50","run_id":"11e44e4d48b543b589107813a7fdff3c","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:53.885930Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":289,"output_tokens":60,"cost":null},"time_response":0.123,"detail":null}', 'null', '{"version":1,"run_id":"11e44e4d48b543b589107813a7fdff3c","thread_id":"f9b7c18a8f58401e87980e47839a603c","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"3835f3b8b","key":"57a85a7c336f43d5b3d8098f00971d5e","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","opening":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"c527b2a00","key":"bb33e63ccf294e0dbf989882f2332de9","result":"","evidence":[1],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"3973b5353","key":"d0bb83e760b743e08c365a91cc4d7d50","result":null,"evidence":[],"failed":false,"work":null,"approval":{"id":"d0bb83e760b743e08c365a91cc4d7d50","run_id":"11e44e4d48b543b589107813a7fdff3c","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:53.885930Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null},"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"c527b2a00","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"3973b5353","part_kind":"tool-call"}],"usage":{"input_tokens":127,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:53.879685Z","request_timestamp":"2026-12-26T23:40:53.860803Z","duration":"PT0.022785S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"3835f3b8b","part_kind":"tool-call"}],"usage":{"input_tokens":162,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:53.831810Z","request_timestamp":"2026-12-26T23:40:53.800873Z","duration":"PT0.033407S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":289,"output_tokens":60,"cost":null},"seconds":0.123,"routed":false,"cut_short":false}');
INSERT INTO public.deskhand_runs VALUES ('7348f7b763ba463d947c6ae79ab8d246', 'lotus', 'users', 'chi', '8e500261135f4c95a652c5e195898485', NULL, 1798328454.86052, false, true, 'running', 1, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 0, 6, NULL, NULL, NULL, NULL, 'Pay Giang.', '', '{"thread_id":"8e500261135f4c95a652c5e195898485","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"7348f7b763ba463d947c6ae79ab8d246","status":"running","question":"Pay Giang.","created_at":"2026-12-26T23:40:54.860520Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":290,"output_tokens":40,"cost":null},"time_response":0.211,"detail":null}', 'null', '{"version":1,"run_id":"7348f7b763ba463d947c6ae79ab8d246","thread_id":"8e500261135f4c95a652c5e195898485","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Giang.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Giang.","final":true},"bound":{},"id":"3802d5a64","key":"2bffe61517b94fd4aee97cf6ff090ef4","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Giang.","query":"Pay Giang.","opening":[],"text":"","calls":[{"tool":"pay","arguments":{"to":"giang"},"bound":{},"id":"a14cb5e21","key":"40c10cfffc624fb2b15b6d51ae7b91fe","result":null,"evidence":[],"failed":false,"work":null,"approval":{"id":"40c10cfffc624fb2b15b6d51ae7b91fe","run_id":"7348f7b763ba463d947c6ae79ab8d246","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:55.222753Z","expires_at":null,"status":"approved","decided_by":"chi","decided_in":"users","decided_at":"2026-12-26T23:40:55.374342Z","note":null},"started":true,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"pay","args":{"to":"giang"},"tool_call_id":"a14cb5e21","part_kind":"tool-call"}],"usage":{"input_tokens":127,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:55.210677Z","request_timestamp":"2026-12-26T23:40:55.180337Z","duration":"PT0.037346S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Giang.","final":true},"tool_call_id":"3802d5a64","part_kind":"tool-call"}],"usage":{"input_tokens":163,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:55.105505Z","request_timestamp":"2026-12-26T23:40:55.077492Z","duration":"PT0.03501S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":290,"output_tokens":40,"cost":null},"seconds":0.212,"routed":false,"cut_short":false}');
INSERT INTO public.deskhand_runs VALUES ('eb6b1f05515a4ff18328713770e22b64', 'lotus', 'users', 'chi', '37a6b2dcd02a4e1ba2004153dff8058b', NULL, 1798328453.958133, false, true, 'waiting', 1, NULL, 0, 6, NULL, NULL, NULL, NULL, 'Refund me.', 'Waiting for approval: `human_input`.', '{"thread_id":"37a6b2dcd02a4e1ba2004153dff8058b","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"eb6b1f05515a4ff18328713770e22b64","status":"waiting","question":"Refund me.","created_at":"2026-12-26T23:40:53.958133Z","answer":"Waiting for approval: `human_input`.","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"a73896912d3844cab59c8a3c096335d8","run_id":"eb6b1f05515a4ff18328713770e22b64","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:54.148828Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}],"specialists":["refunds"],"steps":[],"usage":{"model_calls":1,"input_tokens":163,"output_tokens":20,"cost":null},"time_response":0.085,"detail":null}', 'null', '{"version":1,"run_id":"eb6b1f05515a4ff18328713770e22b64","thread_id":"37a6b2dcd02a4e1ba2004153dff8058b","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Refund me.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_refunds","arguments":{"task":"Refund me.","final":true},"bound":{},"id":"ce8e54e57","key":"61dc1171b846481599f2765bb2a37381","result":null,"evidence":[],"failed":false,"work":{"agent":"refunds","rounds":[{"prompt":"Refund me.","query":"Refund me.","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"approval":{"id":"a73896912d3844cab59c8a3c096335d8","run_id":"eb6b1f05515a4ff18328713770e22b64","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:54.148828Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null},"started":false,"outcome":null,"saved":{"context":{"version":2,"state":{"store_type":"in_memory","state_type":"DictState","state_module":"workflows.context.state_store","state_data":{"_data":{"amount":"75"}}},"is_running":true,"workers":{"draft":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]},"send":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]}},"stream_seq":0,"work_item_seq":2,"invocation_seq":1,"deliveries":[],"streams":{},"collection_release_states":{},"elapsed_alive":0.013286113739013672,"last_alive_stamp":1798328454.1413372,"journal_seq":5},"asked":["{\"__is_pydantic\": true, \"value\": {\"letter\": \"We will refund you\"}, \"qualified_name\": \"TOOLS_MODULE.Review\"}"]}}],"raw":{"parts":[{"tool_name":"handoff_to_refunds","args":{"task":"Refund me.","final":true},"tool_call_id":"ce8e54e57","part_kind":"tool-call"}],"usage":{"input_tokens":163,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:54.095903Z","request_timestamp":"2026-12-26T23:40:54.071752Z","duration":"PT0.033821S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":1,"input_tokens":163,"output_tokens":20,"cost":null},"seconds":0.085,"routed":false,"cut_short":false}');
INSERT INTO public.deskhand_runs VALUES ('77fba1b55f0c49409aca34a680d5a97c', 'lotus', 'users', 'chi', 'balance', NULL, 1798328454.286082, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, 'Lãi suất tiết kiệm?', 'Lãi suất tiết kiệm là 5,5% [1].', '{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"77fba1b55f0c49409aca34a680d5a97c","status":"completed","question":"Lãi suất tiết kiệm?","created_at":"2026-12-26T23:40:54.286082Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"8c5733aa3a114b1aae1bb3ac3e7c6afe"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":497,"output_tokens":47,"cost":null},"time_response":0.334,"detail":null}', 'null', NULL);
INSERT INTO public.deskhand_runs VALUES ('09407be744564a2c9b4a4343c39728cf', 'lotus', 'users', 'chi', '9228b5ea29374fc7a17e0ba2f16ffe98', NULL, 1798328454.807383, false, true, 'running', 0, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 0, 3, NULL, NULL, NULL, NULL, 'Audit me.', '', '{"thread_id":"9228b5ea29374fc7a17e0ba2f16ffe98","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"09407be744564a2c9b4a4343c39728cf","status":"running","question":"Audit me.","created_at":"2026-12-26T23:40:54.807383Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}', NULL, '{"version":1,"run_id":"09407be744564a2c9b4a4343c39728cf","thread_id":"9228b5ea29374fc7a17e0ba2f16ffe98","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Audit me.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Audit me.","final":true},"bound":{},"id":"ef81362af","key":"43538590313a4c49b447959abf888930","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Audit me.","query":"Audit me.","opening":[],"text":"","calls":[{"tool":"audit","arguments":{},"bound":{"key":"3d63a7d6b2a64c0686a437bfcfc036ae"},"id":"064221847","key":"3d63a7d6b2a64c0686a437bfcfc036ae","result":null,"evidence":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"audit","args":{},"tool_call_id":"064221847","part_kind":"tool-call"}],"usage":{"input_tokens":127,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:55.136906Z","request_timestamp":"2026-12-26T23:40:55.116725Z","duration":"PT0.030285S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Audit me.","final":true},"tool_call_id":"ef81362af","part_kind":"tool-call"}],"usage":{"input_tokens":162,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:55.048680Z","request_timestamp":"2026-12-26T23:40:55.019410Z","duration":"PT0.03859S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":289,"output_tokens":40,"cost":null},"seconds":0.142,"routed":false,"cut_short":false}');
INSERT INTO public.deskhand_runs VALUES ('c770b3f94b8f475fa88157e3d26e1dc7', 'lotus', 'users', 'chi', '79065777d60e4bdab5897031919556c1', NULL, 1798328455.531438, false, true, 'running', 0, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 0, 12, NULL, NULL, NULL, NULL, 'What is the joint balance?', '', '{"thread_id":"79065777d60e4bdab5897031919556c1","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"c770b3f94b8f475fa88157e3d26e1dc7","status":"running","question":"What is the joint balance?","created_at":"2026-12-26T23:40:55.531438Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}', NULL, '{"version":1,"run_id":"c770b3f94b8f475fa88157e3d26e1dc7","thread_id":"79065777d60e4bdab5897031919556c1","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"What is the joint balance?","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is the joint balance?","final":true},"bound":{},"id":"9ff6da0b4","key":"8de2d2df536f4d18a54224c2ba1aaf55","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is the joint balance?","query":"What is the joint balance?","opening":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"joint"},"bound":{},"id":"cf60959d9","key":"ecbb1c8ec61c41debab4af65b683c051","result":"","evidence":[1],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"joint"},"tool_call_id":"cf60959d9","part_kind":"tool-call"}],"usage":{"input_tokens":126,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:55.695356Z","request_timestamp":"2026-12-26T23:40:55.678524Z","duration":"PT0.019432S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}},{"prompt":"","query":"","opening":[],"text":"The balance is 999 dong [1].","calls":[],"raw":{"parts":[{"content":"The balance is 999 dong [1].","part_kind":"text"}],"usage":{"input_tokens":135,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":6,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:55.739901Z","request_timestamp":"2026-12-26T23:40:55.722901Z","duration":"PT0.028693S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"stop"},"provider_response_id":"reply","finish_reason":"stop","state":"complete"}},{"prompt":"That answer did not pass the check. No evidence holds 999.\n\nNot supported:\n- The balance is 999 dong [1].\n\nWrite the whole answer again, without mentioning this check. If the evidence lacks it, say so.","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is the joint balance?","final":true},"tool_call_id":"9ff6da0b4","part_kind":"tool-call"}],"usage":{"input_tokens":161,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:55.652210Z","request_timestamp":"2026-12-26T23:40:55.636369Z","duration":"PT0.027401S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"joint\"}","document_id":null}],"charts":[],"drafts":[{"author":"teller","text":"The balance is 999 dong [1].","verdict":"FAIL","outcome":"answered","reason":"No evidence holds 999.","query":"","unverified":["999"],"unsupported":["The balance is 999 dong [1]."],"withheld":false}],"usage":{"model_calls":4,"input_tokens":660,"output_tokens":66,"cost":null},"seconds":0.165,"routed":false,"cut_short":false}');
INSERT INTO public.deskhand_runs VALUES ('e43840e467a04233b9bae39a394de62e', 'lotus', 'users', 'chi', 'balance', NULL, 1798328455.835337, false, true, 'running', 0, 'b68c2d641cbd4bbc8db73b54fbfca0cd', 0, 6, NULL, NULL, NULL, NULL, 'What is my balance?', '', '{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"e43840e467a04233b9bae39a394de62e","status":"running","question":"What is my balance?","created_at":"2026-12-26T23:40:55.835337Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}', NULL, '{"version":1,"run_id":"e43840e467a04233b9bae39a394de62e","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[{"question":"Lãi suất tiết kiệm?","answer":"Lãi suất tiết kiệm là 5,5%.","passed":true,"topic":"Tiết kiệm"}],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"What is my balance?","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is my balance?","final":true},"bound":{},"id":"0e38a7fdc","key":"96a225dc7ef94cfd85a38b4d885e12b2","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is my balance?","query":"What is my balance?","opening":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"own"},"bound":{},"id":"7d7c640b4","key":"156f0f03779040f79cb7da40398adcea","result":"","evidence":[1],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"own"},"tool_call_id":"7d7c640b4","part_kind":"tool-call"}],"usage":{"input_tokens":124,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:56.062213Z","request_timestamp":"2026-12-26T23:40:56.047614Z","duration":"PT0.017619S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}},{"prompt":"","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is my balance?","final":true},"tool_call_id":"0e38a7fdc","part_kind":"tool-call"}],"usage":{"input_tokens":172,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:56.028269Z","request_timestamp":"2026-12-26T23:40:56.006213Z","duration":"PT0.029489S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:37295/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"own\"}","document_id":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":296,"output_tokens":40,"cost":null},"seconds":0.082,"routed":false,"cut_short":false}');
INSERT INTO public.deskhand_runs VALUES ('2c8e0132520d40018277f05650555e0a', 'lotus', 'users', 'chi', 'balance', NULL, 1798328456.20602, false, true, 'running', 0, NULL, 0, 1, NULL, NULL, NULL, NULL, 'Thanks!', '', '{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"2c8e0132520d40018277f05650555e0a","status":"running","question":"Thanks!","created_at":"2026-12-26T23:40:56.206020Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}', NULL, '{"version":1,"run_id":"2c8e0132520d40018277f05650555e0a","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Thanks!","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"seconds":0.0,"routed":false,"cut_short":false}');
INSERT INTO public.deskhand_segments VALUES (0, '8848f66815d94b4fb96fef8f28efd13b');
INSERT INTO public.deskhand_vectors VALUES (1, 'openai-compatible:scripted', 5, '{0.09950371,0,0.99503714,0,0}');
INSERT INTO public.deskhand_vectors VALUES (2, 'openai-compatible:scripted', 5, '{0.09950371,0,0,0,0.99503714}');
INSERT INTO public.deskhand_vectors VALUES (3, 'openai-compatible:scripted', 5, '{0.09950371,0.99503714,0,0,0}');
INSERT INTO public.deskhand_vectors VALUES (4, 'openai-compatible:scripted', 5, '{0.09950371,0,0,0.99503714,0}');
INSERT INTO public.deskhand_version VALUES ('0002');
INSERT INTO public.deskhand_workers VALUES ('b68c2d641cbd4bbc8db73b54fbfca0cd', true, 1798328455.830271);
SELECT pg_catalog.setval('public.deskhand_passages_id_seq', 4, true);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.deskhand_approvals
    ADD CONSTRAINT deskhand_approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_documents
    ADD CONSTRAINT deskhand_documents_collection_folder_name_key UNIQUE (collection, folder, name);
ALTER TABLE ONLY public.deskhand_documents
    ADD CONSTRAINT deskhand_documents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_events
    ADD CONSTRAINT deskhand_events_pkey PRIMARY KEY (run_id, id);
ALTER TABLE ONLY public.deskhand_keys
    ADD CONSTRAINT deskhand_keys_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.deskhand_originals
    ADD CONSTRAINT deskhand_originals_pkey PRIMARY KEY (document_id);
ALTER TABLE ONLY public.deskhand_passages
    ADD CONSTRAINT deskhand_passages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_rates
    ADD CONSTRAINT deskhand_rates_pkey PRIMARY KEY (caller);
ALTER TABLE ONLY public.deskhand_runs
    ADD CONSTRAINT deskhand_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_segments
    ADD CONSTRAINT deskhand_segments_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.deskhand_uploads
    ADD CONSTRAINT deskhand_uploads_pkey PRIMARY KEY (document_id);
ALTER TABLE ONLY public.deskhand_vectors
    ADD CONSTRAINT deskhand_vectors_pkey PRIMARY KEY (passage_id);
ALTER TABLE ONLY public.deskhand_version
    ADD CONSTRAINT deskhand_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.deskhand_workers
    ADD CONSTRAINT deskhand_workers_pkey PRIMARY KEY (id);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX deskhand_approvals_announce ON public.deskhand_approvals USING btree (announce_at);
CREATE INDEX deskhand_approvals_run ON public.deskhand_approvals USING btree (run_id);
CREATE INDEX deskhand_approvals_status ON public.deskhand_approvals USING btree (status, expires_at);
CREATE INDEX deskhand_hnsw_6f2fce27018cec08 ON public.deskhand_vectors USING hnsw (((vector)::public.halfvec(5)) public.halfvec_ip_ops) WHERE ((model = 'openai-compatible:scripted'::text) AND (dimensions = 5));
CREATE INDEX deskhand_runs_age ON public.deskhand_runs USING btree (created_at);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON public.deskhand_runs USING btree (realm, user_id, idempotency_key);
CREATE INDEX deskhand_runs_status ON public.deskhand_runs USING btree (status, worker);
CREATE INDEX deskhand_runs_thread ON public.deskhand_runs USING btree (realm, user_id, thread_id, created_at);
CREATE INDEX ix_deskhand_passages_document_id ON public.deskhand_passages USING btree (document_id);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_events
    ADD CONSTRAINT deskhand_events_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.deskhand_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_originals
    ADD CONSTRAINT deskhand_originals_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_passages
    ADD CONSTRAINT deskhand_passages_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_uploads
    ADD CONSTRAINT deskhand_uploads_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_vectors
    ADD CONSTRAINT deskhand_vectors_passage_id_fkey FOREIGN KEY (passage_id) REFERENCES public.deskhand_passages(id) ON DELETE CASCADE;
